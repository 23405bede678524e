#include "core/inspect/explanation.h"

#include "core/base/linear_algebra.h"

#include <algorithm>

namespace plml {
namespace {

Explanation::Ranking ranking_of(const FindNeighbours& find, const Model& model,
                                std::optional<int> own_point) {
    const TrainingSet& set = *model.training_set;
    const FindNeighbours others = own_point ? leaving_out(set, {*own_point}, find) : find;
    const NeighbourTable found = find_voters(
        set, rule_of(model.settings), [&](int count) { return others(std::max(count, listed_neighbours)); });
    std::vector<Neighbour> nearest(found.of(0).begin(), found.of(0).end());
    const VoteResult vote = vote_among(nearest, model);
    nearest.resize(std::clamp<std::size_t>(listed_neighbours, vote.voters.size(), nearest.size()));
    return {nearest, vote};
}

}  // namespace

Explanation explain(const Classifier& classifier, const Vector& position, std::optional<int> own_point) {
    const Model& model = classifier.model();
    const TrainingSet& set = *model.training_set;
    const Matrix query = position;
    Explanation explanation{
        .position = position,
        .metric = classifier.metric_at(position),
        .learned =
            ranking_of([&](int count) { return classifier.neighbours(query, count); }, model, own_point),
        .euclidean =
            ranking_of([&](int count) { return set.search->nearest(query, count); }, model, own_point)};
    const Answers answers = own_point ? classifier.answer_left_out({*own_point}) : classifier.answer(query);
    explanation.answer = answers.classes.front();
    explanation.probabilities = answers.probabilities;
    explanation.winner = explanation.learned.nearest.front();
    for (int label = 0; label < set.classes; ++label) {
        const NeighbourTable found = classifier.neighbours(query, 2, {}, label);
        const std::span<const Neighbour> two = found.of(0);
        const auto nearest =
            std::ranges::find_if(two, [&](const Neighbour& n) { return n.point != own_point; });
        if (nearest == two.end()) continue;
        if (label == explanation.answer) {
            explanation.winner = *nearest;
        } else {
            explanation.rival = std::min(*nearest, explanation.rival.value_or(*nearest));
        }
    }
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

CloseUp close_up_of(const Explanation& explanation, const TrainingSet& set) {
    CloseUp close_up{explanation.learned.nearest.front().point, explanation.euclidean.nearest.front().point,
                     Matrix::Zero(2, set.dimensions())};
    if (close_up.other == close_up.learned && explanation.rival) {
        const bool first_wins = explanation.winner.point == close_up.learned;
        close_up.other = first_wins ? explanation.rival->point : explanation.winner.point;
    }
    Index found = 0;
    const auto offer = [&](const Vector& direction) {
        if (found == 2) return;
        const Vector rest = direction - direction.dot(close_up.basis.row(0)) * close_up.basis.row(0);
        if (rest.norm() > 1e-7 * direction.norm()) close_up.basis.row(found++) = rest.normalized();
    };
    offer(set.points().row(close_up.learned) - explanation.position);
    offer(set.points().row(close_up.other) - explanation.position);
    if (found == 2) return close_up;
    // Three points on a line leave a choice, and the most lenient direction shows the most of the ellipse.
    const Matrix directions = symmetric_eigen(explanation.metric).vectors;
    for (Index i = directions.rows() - 1; i >= 0; --i) offer(directions.row(i));
    return close_up;
}

AnchorSummary summarise_anchor(const Model& model, Index anchor) {
    const TrainingSet& set = *model.training_set;
    Vector shares = Vector::Zero(set.classes);
    for (Index i = 0; i < set.size(); ++i)
        shares[set.labels()[i]] += set.counts[i] * (*model.weights)(i, anchor);
    return {shares / std::max(shares.sum(), 1e-300),
            set.search->nearest(model.anchors.row(anchor), 1).of(0).front().point};
}

}  // namespace plml
