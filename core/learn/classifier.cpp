#include "core/learn/classifier.h"

#include "core/base/parallel.h"
#include "core/learn/automatic_k.h"
#include "core/search/own_metric_search.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <utility>

namespace plml {

namespace {

Rows all_points(const TrainingSet& set) {
    Rows points(set.size());
    std::iota(points.begin(), points.end(), 0);
    return points;
}

}  // namespace

/// Most uses of a classifier never ask for probabilities.
struct Classifier::LazyCalibration {
    std::mutex mutex;
    std::optional<Calibration> value;
};

Classifier::Classifier(Model model, const Control& control)
    : model_(std::move(model)),
      basis_(model_.floored_basis()),
      class_sizes_(Vector::Zero(model_.training_set->classes)),
      calibration_(std::make_shared<LazyCalibration>()) {
    const TrainingSet& set = *model_.training_set;
    for (Index i = 0; i < set.size(); ++i) class_sizes_[set.labels()[i]] += set.counts[i];
    constexpr int most_left_out = 500;
    std::map<int, int> group_sizes;
    for (const int group : set.groups) {
        if (group != no_group)
            largest_group_ = std::clamp(++group_sizes[group], largest_group_, most_left_out);
    }
    if (model_.has_metrics()) local_search_ = set.search->under(basis_, control);
    if (has_own_metrics()) local_search_ = make_own_metric_search(set.labelled, *set.search, control);
    if (model_.settings.k == 0) {
        // Otherwise k would work against the threshold, which should only move the border.
        const double threshold = std::exchange(model_.settings.threshold, 0);
        model_.settings.k = automatic_k(*this, control.silent());
        model_.settings.threshold = threshold;
    }
    // Now, so that the threads that draw regions do not each work it out.
    if (!decides_by_vote()) calibration(control);
}

Classifier Classifier::with_vote(int k, Vote vote) const {
    Classifier other = *this;
    other.model_.settings.k = k;
    other.model_.settings.vote = vote;
    if (k != model_.settings.k) other.calibration_ = std::make_shared<LazyCalibration>();
    return other;
}

bool Classifier::decides_by_vote() const {
    return model_.settings.class_weight == ClassWeight::none &&
           (model_.settings.threshold == 0 || !positive_class());
}

std::optional<int> Classifier::positive_class() const {
    return model_.training_set->rarer_class;
}

Matrix Classifier::weights_at(const Matrix& queries, const Control& control) const {
    if (model_.anchors.rows() == 1) return Matrix::Ones(queries.rows(), 1);
    return method_spec(model_.settings.method).weights_at(model_, queries, control);
}

Matrix Classifier::metric_at(const Vector& query) const {
    return has_own_metrics() ? basis_metric(own_metrics_at(query), 0) : mix_metric(basis_, weights_at(query));
}

Matrix Classifier::own_metrics_at(const Matrix& queries, const Control& control) const {
    return method_spec(model_.settings.method).metrics_at(model_, queries, control);
}

Classifier::Queries Classifier::queries_at(const Matrix& positions, const Control& control) const {
    if (has_own_metrics()) return {positions, own_metrics_at(positions, control)};
    return {positions, local_search_ ? weights_at(positions, control) : Matrix()};
}

Classifier::Queries Classifier::queries_of(const Rows& points, bool with_groups,
                                           const Control& control) const {
    const Matrix positions = gather_rows(model_.training_set->points(), points);
    return {positions,
            has_own_metrics() ? own_metrics_at(positions, control) : gather_rows(*model_.weights, points),
            points, with_groups && largest_group_ > 1};
}

/// A metric for every query at once might not fit in memory.
NeighbourTable Classifier::search_in_blocks(Index queries, const std::function<Queries(Index, Index)>& block,
                                            int count, std::optional<int> only_class,
                                            const Control& control) const {
    const Index most_metrics = std::clamp<Index>(1'000'000 / basis_.cols(), 4, 256);
    if (!has_own_metrics() || queries <= most_metrics)
        return search(block(0, queries), count, only_class, control);
    NeighbourTable all(queries, count);
    parallel_blocks(queries, most_metrics, control, "Finding neighbours", [&](Index begin, Index end) {
        const NeighbourTable part = search(block(begin, end), count, only_class, control);
        for (Index i = begin; i < end; ++i) std::ranges::copy(part.of(i - begin), all.places(i).begin());
    });
    return all;
}

NeighbourTable Classifier::neighbours_left_out(const Rows& points, bool with_groups, int count,
                                               const Control& control) const {
    const auto block = [&](Index begin, Index end) {
        return queries_of({points.begin() + begin, points.begin() + end}, with_groups, control);
    };
    return search_in_blocks(std::ssize(points), block, count, {}, control);
}

NeighbourTable Classifier::search(const Queries& queries, int count, std::optional<int> only_class,
                                  const Control& control) const {
    const bool leaves_out = !queries.own_points.empty();
    const SearchRequest request{.queries = queries.positions,
                                .weights = local_search_ ? &queries.weights : nullptr,
                                .count = count + (queries.with_groups ? largest_group_ : int{leaves_out}),
                                .only_class = only_class};
    NeighbourTable found = (local_search_ ? *local_search_ : *model_.training_set->search)
                               .search(request, control.silent())
                               .nearest;
    if (!leaves_out) return found;
    NeighbourTable others(found.size(), count);
    const std::vector<int>& groups = model_.training_set->groups;
    for (Index i = 0; i < found.size(); ++i) {
        const int own = queries.own_points[i];
        const int group = queries.with_groups ? groups[own] : no_group;
        for (const Neighbour& neighbour : found.of(i)) {
            if (neighbour.point != own && (group == no_group || groups[neighbour.point] != group))
                others.list(i).offer(neighbour);
        }
        // A vote needs a voter, though a huge group may fill the whole list.
        if (others.of(i).empty() && !only_class) others.list(i).offer(found.of(i).back());
    }
    return others;
}

NeighbourTable Classifier::neighbours(const Matrix& queries, int count, const Control& control,
                                      std::optional<int> only_class) const {
    const auto block = [&](Index begin, Index end) {
        return queries_at(queries.middleRows(begin, end - begin), control);
    };
    return search_in_blocks(queries.rows(), block, count, only_class, control);
}

NeighbourTable Classifier::neighbours_of_points(int count, const Control& control) const {
    const TrainingSet& training = *model_.training_set;
    if (has_own_metrics()) return neighbours_left_out(all_points(training), false, count, control);
    const SearchRequest request{.queries = training.points(),
                                .weights = local_search_ ? model_.weights.get() : nullptr,
                                .count = count,
                                .queries_are_points = true};
    return (local_search_ ? *local_search_ : *training.search).search(request, control).nearest;
}

NeighbourTable Classifier::neighbours_of_points(const Rows& points, int count, const Control& control) const {
    return neighbours_left_out(points, true, count, control);
}

NeighbourTable Classifier::voters_of(const Matrix& queries, int k, const Control& control) const {
    return find_voters(*model_.training_set, k,
                       [&](int count) { return neighbours(queries, count, control); });
}

ClassDistances Classifier::class_distances(const Queries& queries, const Control& control) const {
    const TrainingSet& set = *model_.training_set;
    const int rows = std::max(3, model_.settings.k);
    ClassDistances distances(queries.positions.rows(), set.classes);
    for (int label = 0; label < set.classes; ++label) {
        const NeighbourTable nearest = search(queries, rows, label, control);
        for (Index i = 0; i < nearest.size(); ++i) distances.set(i, label, nearest.of(i), set, rows);
    }
    return distances;
}

/// Not under the lock, since a thread that waits for parallel work may be handed another caller's.
Calibration Classifier::calibration(const Control& control) const {
    const std::optional<Calibration> known = [this] {
        const std::scoped_lock lock(calibration_->mutex);
        return calibration_->value;
    }();
    if (known) return *known;
    const PointSample sample = sample_points(*model_.training_set, 2000);
    const Calibration found =
        calibrate(class_distances(queries_of(sample.points, true, control), control), sample);
    const std::scoped_lock lock(calibration_->mutex);
    return calibration_->value.emplace(found);
}

Answers Classifier::answer_block(const Queries& queries, const Calibration& calibration,
                                 const Control& control) const {
    const Settings& settings = model_.settings;
    Answers answers{.probabilities = calibration.probabilities(class_distances(queries, control))};
    const NeighbourTable nearest =
        decides_by_vote() ? find_voters(*model_.training_set, settings.k,
                                        [&](int count) { return search(queries, count, {}, control); })
                          : NeighbourTable();
    const int positive = settings.threshold > 0 ? positive_class().value_or(no_label) : no_label;
    for (Index i = 0; i < answers.probabilities.rows(); ++i) {
        auto chances = answers.probabilities.row(i);
        if (settings.class_weight == ClassWeight::balanced) chances.array() /= class_sizes_.array().max(1);
        int given = 0;
        const double largest = chances.maxCoeff(&given);
        if (decides_by_vote()) {
            given = winning_class(nearest.of(i), *model_.training_set, settings.k, settings.vote);
            chances[given] = largest;
        }
        chances /= chances.sum();
        if (positive != no_label) given = chances[positive] >= settings.threshold ? positive : 1 - positive;
        answers.classes.push_back(given);
    }
    return answers;
}

Answers Classifier::answer_all(Index count, const std::function<Queries(Index, Index)>& block,
                               const Control& control) const {
    const Calibration known = calibration(control);
    Answers answers{std::vector<int>(count), Matrix(count, class_sizes_.size())};
    parallel_blocks(count, model_.training_set->search->block_size(), control, "Classifying",
                    [&](Index begin, Index end) {
                        const Answers part = answer_block(block(begin, end), known, control);
                        std::ranges::copy(part.classes, answers.classes.begin() + begin);
                        answers.probabilities.middleRows(begin, end - begin) = part.probabilities;
                    });
    return answers;
}

Answers Classifier::answer(const Matrix& queries, const Control& control) const {
    return answer_all(
        queries.rows(),
        [&](Index begin, Index end) { return queries_at(queries.middleRows(begin, end - begin), control); },
        control);
}

Answers Classifier::answer_left_out(const Rows& points, const Control& control, bool with_groups) const {
    return answer_all(
        std::ssize(points),
        [&](Index begin, Index end) {
            return queries_of({points.begin() + begin, points.begin() + end}, with_groups, control);
        },
        control);
}

std::vector<int> Classifier::predict(const Matrix& queries, const Control& control) const {
    if (!decides_by_vote()) return answer(queries, control).classes;
    const Settings& settings = model_.settings;
    std::vector<int> labels(queries.rows());
    parallel_blocks(queries.rows(), model_.training_set->search->block_size(), control, "Classifying",
                    [&](Index begin, Index end) {
                        const NeighbourTable nearest =
                            voters_of(queries.middleRows(begin, end - begin), settings.k, control);
                        for (Index i = begin; i < end; ++i)
                            labels[i] = winning_class(nearest.of(i - begin), *model_.training_set, settings.k,
                                                      settings.vote);
                    });
    return labels;
}

std::vector<int> Classifier::leave_one_out(const Control& control) const {
    const TrainingSet& training = *model_.training_set;
    std::vector<int> labels(training.size());
    if (!decides_by_vote()) return answer_left_out(all_points(training), control).classes;
    const Settings& settings = model_.settings;
    const NeighbourTable nearest =
        find_voters(training, settings.k, [&](int count) { return neighbours_of_points(count, control); });
    for (Index i = 0; i < training.size(); ++i)
        labels[i] = winning_class(nearest.of(i), training, settings.k, settings.vote);
    return labels;
}

}  // namespace plml
