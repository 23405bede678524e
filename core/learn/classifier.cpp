#include "core/learn/classifier.h"

#include "core/base/parallel.h"
#include "core/learn/inner_folds.h"
#include "core/search/neighbour_search.h"

#include <algorithm>

namespace plml {

MetricSearch::MetricSearch(Model model, const Control& control, std::shared_ptr<const TrainingSet> among)
    : model_(std::move(model)),
      among_(among ? std::move(among) : model_.training_set),
      basis_(model_.floored_basis()) {
    if (model_.has_metrics()) local_search_ = among_->search->under(basis_, control);
    if (has_own_metrics()) local_search_ = make_own_metric_search(among_->labelled, *among_->search, control);
}

Matrix MetricSearch::weights_at(const Matrix& queries, const Control& control) const {
    if (model_.anchors.rows() == 1) return Matrix::Ones(queries.rows(), 1);
    return method_spec(model_.settings.method).weights_at(model_, queries, control);
}

Matrix MetricSearch::metric_at(const Vector& query) const {
    return has_own_metrics() ? basis_metric(own_metrics_at(query), 0) : mix_metric(basis_, weights_at(query));
}

Matrix MetricSearch::own_metrics_at(const Matrix& queries, const Control& control) const {
    return method_spec(model_.settings.method).metrics_at(model_, queries, control);
}

NeighbourTable MetricSearch::neighbours(const Matrix& queries, int count, const Control& control,
                                        std::optional<int> only_class) const {
    return class_finder(queries, control)(count, only_class);
}

FindNeighbours MetricSearch::finder(const Matrix& queries, const Control& control) const {
    return [find = class_finder(queries, control)](int count) { return find(count, {}); };
}

Index MetricSearch::block_size() const {
    return has_own_metrics() ? std::clamp<Index>(1'000'000 / basis_.cols(), 4, 256)
                             : among_->search->block_size();
}

MetricSearch::FindInClass MetricSearch::class_finder(const Matrix& queries, const Control& control) const {
    const auto search = [this, &control](const Matrix& some, const Matrix& weights, int count,
                                         std::optional<int> only_class) {
        const SearchRequest request{.queries = some,
                                    .weights = local_search_ ? &weights : nullptr,
                                    .count = count,
                                    .only_class = only_class};
        return (local_search_ ? *local_search_ : *among_->search).search(request, control.silent()).nearest;
    };
    if (!has_own_metrics() || queries.rows() <= block_size()) {
        Matrix weights;
        if (local_search_)
            weights = has_own_metrics() ? own_metrics_at(queries, control) : weights_at(queries, control);
        return [search, &queries, weights = std::move(weights)](int count, std::optional<int> only_class) {
            return search(queries, weights, count, only_class);
        };
    }
    return [this, search, &queries, &control](int count, std::optional<int> only_class) {
        NeighbourTable all(queries.rows(), count);
        parallel_blocks(
            queries.rows(), block_size(), control, "Finding neighbours", [&](Index begin, Index end) {
                const Matrix some = queries.middleRows(begin, end - begin);
                const NeighbourTable part = search(some, own_metrics_at(some, control), count, only_class);
                for (Index i = begin; i < end; ++i)
                    std::ranges::copy(part.of(i - begin), all.places(i).begin());
            });
        return all;
    };
}

Classifier::Classifier(Model model, const Control& control)
    : MetricSearch(std::move(model), control), soft_vote_(std::make_shared<std::atomic<SoftVote>>()) {
    Settings& settings = model_.settings;
    if (settings.k == 0 && model_.choices.k == 0) model_.choices = guess_choices(*this, control);
    if (makes_choices(settings)) *soft_vote_ = model_.choices.soft;
    if (settings.k == 0) settings.k = model_.choices.k;
    if (settings.vote == Vote::soft) *soft_vote_ = {settings.k, model_.choices.soft.doubt};
    // Now, so that the threads that draw regions do not each work it out.
    if (!decides_by_vote()) soft_vote(control);
}

SoftVote Classifier::soft_vote(const Control& control) const {
    if (soft_vote_->load().k == 0) *soft_vote_ = guess_choices(*this, control).soft;
    return *soft_vote_;
}

NeighbourTable Classifier::voters_of(const Matrix& queries, VoteRule rule, const Control& control) const {
    return find_voters(*model_.training_set, rule, finder(queries, control));
}

VoteRule Classifier::widest_rule(const Control& control) const {
    const Settings& settings = model_.settings;
    // A soft vote has over twice k voters.
    return {std::max(soft_vote(control).k, settings.vote == Vote::soft ? 0 : settings.k / 2), Vote::soft};
}

Answers Classifier::answer(const FindNeighbours& find, const Matrix& class_distances,
                           const Control& control) const {
    const TrainingSet& set = *model_.training_set;
    return answers_from(find_voters(set, widest_rule(control), find), set, model_.settings,
                        soft_vote(control), class_distances);
}

Answers Classifier::answer_out_of_fold(const Control& control) const {
    return answers_from(*out_of_fold(model_, widest_rule(control), control), *model_.training_set,
                        model_.settings, soft_vote(control));
}

Answers Classifier::answer(const Matrix& queries, const Control& control) const {
    soft_vote(control);
    Answers answers{std::vector<int>(queries.rows()), Matrix(queries.rows(), model_.training_set->classes)};
    parallel_blocks(queries.rows(), block_size(), control, "Classifying", [&](Index begin, Index end) {
        const Matrix some = queries.middleRows(begin, end - begin);
        const FindInClass find = class_finder(some, control);
        // Each class costs a search, and among very many the trace of a vote says little.
        constexpr Index most_traced_classes = 32;
        const Index classes = answers.probabilities.cols();
        Matrix distances =
            Matrix::Constant(some.rows(), classes > most_traced_classes ? 0 : classes, HUGE_VAL);
        for (int label = 0; label < distances.cols(); ++label) {
            const NeighbourTable nearest = find(1, label);
            for (Index i = 0; i < some.rows(); ++i) {
                for (const Neighbour& only : nearest.of(i)) distances(i, label) = only.squared_distance;
            }
        }
        const Answers part = answer([&](int count) { return find(count, {}); }, distances, control);
        std::ranges::copy(part.classes, answers.classes.begin() + begin);
        answers.probabilities.middleRows(begin, end - begin) = part.probabilities;
    });
    return answers;
}

Answers Classifier::answer_left_out(const Rows& points, const Control& control) const {
    const TrainingSet& set = *model_.training_set;
    const Matrix queries = gather_rows(set.points(), points);
    return answer(leaving_out(set, points, finder(queries, control)), {}, control);
}

std::vector<int> Classifier::predict(const Matrix& queries, const Control& control) const {
    if (!decides_by_vote()) return answer(queries, control).classes;
    const VoteRule rule = rule_of(model_.settings);
    std::vector<int> labels(queries.rows());
    parallel_blocks(queries.rows(), block_size(), control, "Classifying", [&](Index begin, Index end) {
        const NeighbourTable nearest = voters_of(queries.middleRows(begin, end - begin), rule, control);
        for (Index i = begin; i < end; ++i)
            labels[i] = winning_class(nearest.of(i - begin), *model_.training_set, rule);
    });
    return labels;
}

}  // namespace plml
