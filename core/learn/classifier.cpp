#include "core/learn/classifier.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace plml {

Classifier::Classifier(Model model, const Control& control)
    : model_(std::move(model)), basis_(model_.floored_basis()) {
    if (model_.has_metrics()) local_search_ = model_.training_set->search->under(basis_, control);
}

Matrix Classifier::weights_at(const Matrix& queries, const Control& control) const {
    if (model_.anchors.rows() == 1) return Matrix::Ones(queries.rows(), 1);
    return method_spec(model_.settings.method).weights_at(model_, queries, control);
}

Matrix Classifier::metric_at(const Vector& query) const {
    return mix_metric(basis_, weights_at(query));
}

NeighbourTable Classifier::neighbours(const Matrix& queries, int count, const Control& control) const {
    if (!local_search_)
        return model_.training_set->search->search({.queries = queries, .count = count}, control.silent())
            .nearest;
    const Matrix weights = weights_at(queries, control);
    return local_search_->search({.queries = queries, .weights = &weights, .count = count}, control.silent())
        .nearest;
}

std::vector<int> Classifier::predict(const Matrix& queries, const Control& control) const {
    const Settings& settings = model_.settings;
    std::vector<int> labels(queries.rows());
    parallel_blocks(queries.rows(), model_.training_set->search->block_size(), control, "Classifying",
                    [&](Index begin, Index end) {
                        const NeighbourTable nearest =
                            neighbours(queries.middleRows(begin, end - begin), settings.k, control);
                        for (Index i = begin; i < end; ++i)
                            labels[i] = winning_class(nearest.of(i - begin), *model_.training_set, settings.k,
                                                      settings.vote);
                    });
    return labels;
}

NeighbourTable Classifier::neighbours_of_points(int count, const Control& control) const {
    const TrainingSet& training = *model_.training_set;
    const NeighbourSearch& search = local_search_ ? *local_search_ : *training.search;
    const SearchRequest request{.queries = training.points(),
                                .weights = local_search_ ? model_.weights.get() : nullptr,
                                .count = count,
                                .queries_are_points = true};
    return search.search(request, control).nearest;
}

std::vector<int> Classifier::leave_one_out(const Control& control) const {
    const TrainingSet& training = *model_.training_set;
    const Settings& settings = model_.settings;
    const NeighbourTable nearest = neighbours_of_points(settings.k, control);
    std::vector<int> labels(training.size());
    for (Index i = 0; i < training.size(); ++i)
        labels[i] = winning_class(nearest.of(i), training, settings.k, settings.vote);
    return labels;
}

std::span<const Neighbour> voters(std::span<const Neighbour> nearest, const TrainingSet& training, int k) {
    std::size_t count = 0;
    while (count < nearest.size() && k > 0) k -= training.counts[nearest[count++].point];
    return nearest.first(count);
}

std::vector<ClassVotes> count_votes(std::span<const Neighbour> nearest, const TrainingSet& training, int k,
                                    Vote rule) {
    std::vector<ClassVotes> tally;
    const double closest = nearest.front().squared_distance;
    for (const Neighbour& voter : voters(nearest, training, k)) {
        const int copies = std::min(k, training.counts[voter.point]);
        k -= copies;
        const bool full_vote = rule == Vote::majority || voter.squared_distance == closest;
        const int label = training.labels()[voter.point];
        auto entry = std::ranges::find(tally, label, &ClassVotes::label);
        if (entry == tally.end()) entry = tally.insert(entry, {label, 0});
        entry->votes += copies * (full_vote ? 1 : closest / voter.squared_distance);
    }
    return tally;
}

int winning_class(std::span<const Neighbour> nearest, const TrainingSet& training, int k, Vote rule) {
    const int first = training.labels()[nearest.front().point];
    if (std::ranges::all_of(nearest,
                            [&](const Neighbour& other) { return training.labels()[other.point] == first; }))
        return first;
    return std::ranges::max(count_votes(nearest, training, k, rule), {}, &ClassVotes::votes).label;
}

}  // namespace plml
