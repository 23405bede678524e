#include "core/inspect/explanation.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"

#include <algorithm>

namespace plml {

namespace {

Explanation::Ranking ranking_of(const NeighbourTable& found, const Model& model, std::optional<int> own_point,
                                std::size_t count) {
    std::vector<Neighbour> nearest(found.of(0).begin(), found.of(0).end());
    std::erase_if(nearest, [&](const Neighbour& neighbour) { return neighbour.point == own_point; });
    nearest.resize(std::min(nearest.size(), count));
    return {nearest, vote_among(nearest, model)};
}

/// It may be thousands of points away, so all are measured.
std::optional<Neighbour> nearest_rival(const TrainingSet& set, const Explanation& explanation,
                                       std::optional<int> own_point) {
    Vector squares(set.size());
    parallel_blocks(set.size(), 1024, [&](Index begin, Index end) {
        const Matrix differences =
            set.points().middleRows(begin, end - begin).rowwise() - explanation.position;
        squares.segment(begin, end - begin) =
            product(differences, explanation.metric).cwiseProduct(differences).rowwise().sum().cwiseMax(0);
    });
    Neighbour rival;
    for (int point = 0; point < set.size(); ++point) {
        if (set.labels()[point] != explanation.learned.vote.winner && point != own_point)
            rival = std::min(rival, {squares[point], point});
    }
    return rival.found() ? std::optional(rival) : std::nullopt;
}

}  // namespace

Explanation explain(const Classifier& classifier, const Vector& position, std::optional<int> own_point) {
    const Model& model = classifier.model();
    const TrainingSet& set = *model.training_set;
    const Matrix query = position;
    const int count = std::max(model.settings.k, listed_neighbours);
    Explanation explanation{
        .position = position,
        .metric = classifier.metric_at(position),
        .learned = ranking_of(classifier.neighbours(query, count + 1), model, own_point, count),
        .euclidean = ranking_of(set.search->search({.queries = query, .count = count + 1}).nearest, model,
                                own_point, count)};
    const auto wins = [&](const Neighbour& neighbour) {
        return set.labels()[neighbour.point] == explanation.learned.vote.winner;
    };
    const std::vector<Neighbour>& nearest = explanation.learned.nearest;
    explanation.winner = *std::ranges::find_if(nearest, wins);
    const auto listed_rival = std::ranges::find_if_not(nearest, wins);
    explanation.rival =
        listed_rival != nearest.end() ? *listed_rival : nearest_rival(set, explanation, own_point);
    return explanation;
}

Vector contributions(const ModelSpace& space, const Matrix& metric, const Vector& from, const Vector& to) {
    const Matrix difference = space.to_scaled_columns(to) - space.to_scaled_columns(from);
    const Matrix& turn = space.components;
    const Matrix pulled = turn.size() > 0
                              ? product(product(product(difference, turn.transpose()), metric), turn)
                              : product(difference, metric);
    Vector parts = Vector::Zero(space.fill.size());
    parts(space.columns) = difference.cwiseProduct(pulled).row(0);
    return parts;
}

}  // namespace plml
