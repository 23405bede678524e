#include "core/learn/answers.h"

#include "core/base/ranking.h"

#include <algorithm>

namespace plml {

bool decides_by_vote(const Settings& settings, const TrainingSet& set) {
    return settings.class_weight == ClassWeight::none && (settings.threshold == 0 || !set.rarer_class);
}

Answers answers_from(const NeighbourTable& nearest, const TrainingSet& set, const Settings& settings,
                     SoftVote soft, const Matrix& class_distances) {
    Vector sizes = Vector::Zero(set.classes);
    for (Index point = 0; point < set.size() && settings.class_weight == ClassWeight::balanced; ++point)
        sizes[set.labels()[point]] += set.counts[point];
    const bool by_hard_vote = settings.vote != Vote::soft && decides_by_vote(settings, set);
    const int positive = settings.threshold > 0 ? set.rarer_class.value_or(no_label) : no_label;
    Answers answers{std::vector<int>(nearest.size()), Matrix::Zero(nearest.size(), set.classes)};
    for (Index i = 0; i < nearest.size(); ++i) {
        auto chances = answers.probabilities.row(i);
        const VoteRule rule{soft.k, Vote::soft};
        for (const ClassVotes& entry : count_votes(nearest.of(i), set, rule))
            chances[entry.label] = entry.votes;
        if (class_distances.size() > 0) {
            const double reach = voters(nearest.of(i), set, rule).back().squared_distance + 1e-100;
            const auto fading = (reach / class_distances.row(i).array().max(reach)).square();
            chances = chances.array().max(0.1 / set.classes * fading);
        }
        chances.array() /= sizes.array().max(1);
        chances =
            (1 - double{soft.doubt}) / chances.sum() * chances.array() + double{soft.doubt} / set.classes;
        int& given = answers.classes[i];
        chances.maxCoeff(&given);
        if (by_hard_vote) given = winning_class(nearest.of(i), set, rule_of(settings));
        if (positive != no_label) given = chances[positive] >= settings.threshold ? positive : 1 - positive;
    }
    return answers;
}

double score_of(Score score, const Answers& answers, std::span<const int> truth, const Vector& weights) {
    if (score == Score::auc) {
        const double area = mean_area_under_roc(answers.probabilities, truth);
        return std::isnan(area) ? 0.5 : area;
    }
    Vector right = Vector::Zero(std::ranges::max(truth) + 1);
    Vector all = right;
    for (Index i = 0; i < std::ssize(truth); ++i) {
        all[truth[i]] += weights[i];
        if (answers.classes[i] == truth[i]) right[truth[i]] += weights[i];
    }
    if (score == Score::accuracy) return right.sum() / all.sum();
    return (right.array() / all.array().max(1e-300)).sum() / static_cast<double>((all.array() > 0).count());
}

Vector squared_errors(const Matrix& probabilities, std::span<const int> truth) {
    Vector errors(probabilities.rows());
    for (Index i = 0; i < errors.size(); ++i)
        errors[i] = probabilities.row(i).squaredNorm() + 1 - 2 * probabilities(i, truth[i]);
    return errors;
}

}  // namespace plml
