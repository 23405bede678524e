#include "core/inspect/probe.h"

#include "core/base/linear_algebra.h"

#include <algorithm>

namespace plml {
namespace {

double squared_length(const Matrix& metric, const Vector& difference) {
    return std::max(0.0, product(difference, metric).row(0).dot(difference));
}

/// A model from a file has no triplets, but one point's of the first pass are quickly found again.
Triplets triplets_of(const Model& model, int point) {
    const TrainingSet& set = *model.training_set;
    SearchResult found{{1, model.settings.k2}, {1, model.settings.k1}};
    for (int other = 0; other < set.size(); ++other) {
        if (other == point) continue;
        NeighbourTable& table = set.labels()[other] == set.labels()[point] ? found.same_class : found.nearest;
        table.list(0).offer(
            {squared_distance(row_data(set.points(), other), row_data(set.points(), point), set.dimensions()),
             other});
    }
    return choose_triplets(found, model.settings.k1, model.settings.k2);
}

}  // namespace

VoteResult vote_among(std::span<const Neighbour> nearest, const Model& model) {
    const TrainingSet& set = *model.training_set;
    const VoteRule rule = rule_of(model.settings);
    const auto voting = main_voters(nearest, set, rule);
    return {
        {voting.begin(), voting.end()}, count_votes(nearest, set, rule), winning_class(nearest, set, rule)};
}

Probe probe_at(const Classifier& classifier, const Vector& position) {
    const Model& model = classifier.model();
    const VoteRule rule = rule_of(model.settings);
    const auto plain = [&](int count) { return model.training_set->search->nearest(position, count); };
    return {.position = position,
            .weights = classifier.weights_at(position),
            .metric = classifier.metric_at(position),
            .local = vote_among(classifier.voters_of(position, rule).of(0), model),
            .euclidean = vote_among(find_voters(*model.training_set, rule, plain).of(0), model)};
}

double PointTriplets::farthest_target() const {
    return targets.empty() ? 0 : std::ranges::max(targets, {}, &Partner::squared_distance).squared_distance;
}

bool PointTriplets::violates(const Partner& target, const Partner& impostor) {
    return impostor.squared_distance - target.squared_distance < 1;
}

int PointTriplets::violated_triplets() const {
    int count = 0;
    for (const Partner& target : targets) count += target.violated;
    return count;
}

bool lacks_triplets(const TrainingResult& training) {
    return !training.triplets && training.triplet_count > 0 && training.model.settings.passes > 1;
}

std::optional<PointTriplets> triplets_at(const TrainingResult& training, const Vector& place, int label) {
    const TrainingSet& set = *training.model.training_set;
    // The row may be a repeated one, and share its place with points of other classes.
    const NeighbourTable near = set.search->nearest(place, std::min(set.classes, 16));
    for (const Neighbour& candidate : near.of(0)) {
        if (set.labels()[candidate.point] == label) return triplets_of_point(training, candidate.point);
    }
    return std::nullopt;
}

std::optional<PointTriplets> triplets_of_point(const TrainingResult& training, int point) {
    const Model& model = training.model;
    const TrainingSet& set = *model.training_set;
    if (!method_spec(model.settings.method).has_triplets() || lacks_triplets(training)) return std::nullopt;

    PointTriplets triplets{point, mix_metric(model.basis, model.weights->row(point))};
    const auto& known = training.triplets;
    const Triplets found = known ? Triplets() : triplets_of(model, triplets.point);
    const auto measure = [&](std::span<const int> partners, std::vector<PointTriplets::Partner>& into) {
        for (const int partner : partners)
            into.push_back({partner, squared_length(triplets.metric, set.points().row(partner) -
                                                                         set.points().row(triplets.point))});
    };
    measure(known ? known->targets(triplets.point) : found.targets(0), triplets.targets);
    measure(known ? known->impostors(triplets.point) : found.impostors(0), triplets.impostors);
    for (PointTriplets::Partner& target : triplets.targets) {
        for (PointTriplets::Partner& impostor : triplets.impostors) {
            if (!PointTriplets::violates(target, impostor)) continue;
            ++target.violated;
            ++impostor.violated;
        }
    }
    return triplets;
}

double local_distance(const Classifier& classifier, const Vector& from, const Vector& to) {
    return std::sqrt(squared_length(classifier.metric_at(from), to - from));
}

}  // namespace plml
