#include "core/learn/vote.h"

#include "core/base/ranking.h"

#include <algorithm>
#include <cmath>

namespace plml {
namespace {

using Neighbours = std::span<const Neighbour>;

/// Scaling leaves numbers that should be equal apart in their last digits.
bool is_below(double a, double b) {
    return a < b * (1 - 1e-9);
}

int rows_of(const Neighbour& neighbour, const TrainingSet& set) {
    return set.counts[neighbour.point] - neighbour.rows_left_out;
}

/// Without ties. Beyond 64, a soft vote's farthest points cost more than they say.
int most_voters(VoteRule rule) {
    return rule.vote == Vote::soft ? std::min(4 * rule.k + 8, std::max(64, 2 * rule.k + 1)) : rule.k;
}

/// What one row of each voter counts.
class VoteWeights {
public:
    VoteWeights(Neighbours voting, const TrainingSet& set, VoteRule rule)
        : vote_(rule.vote),
          closest_(voting.front().squared_distance),
          farthest_(voting.back().squared_distance) {
        const int rows = vote_ == Vote::soft ? 2 * rule.k + 1 : rule.k;
        int counted = 0;
        double open = rows;
        double tied = 0;
        for (const Neighbour& voter : voting) {
            const int taken = std::min(rows - counted, rows_of(voter, set));
            width_ += taken * excess(voter);
            counted += taken;
            is_below(voter.squared_distance, farthest_) ? open -= rows_of(voter, set)
                                                        : tied += rows_of(voter, set);
        }
        width_ /= counted;
        tied_share_ = std::clamp(open / tied, 0.0, 1.0);
    }

    double of(const Neighbour& voter) const {
        if (vote_ == Vote::soft) return excess(voter) == 0 ? 1 : std::exp(-2 * excess(voter) / width_);
        const double share = is_below(voter.squared_distance, farthest_) ? 1 : tied_share_;
        return vote_ == Vote::distance && excess(voter) > 0 ? share * closest_ / voter.squared_distance
                                                            : share;
    }

private:
    double excess(const Neighbour& voter) const {
        return is_below(closest_, voter.squared_distance) ? voter.squared_distance - closest_ : 0;
    }

    Vote vote_;
    double closest_;
    double farthest_;
    double width_ = 0;
    /// The farthest voters share the votes that are left.
    double tied_share_ = 1;
};

}  // namespace

Neighbours voters(Neighbours nearest, const TrainingSet& set, VoteRule rule) {
    std::size_t count = 0;
    for (int open = most_voters(rule); count < nearest.size() && open > 0; ++count)
        open -= rule.vote == Vote::soft ? 1 : rows_of(nearest[count], set);
    const double farthest = nearest[count - 1].squared_distance;
    while (count < nearest.size() && !is_below(farthest, nearest[count].squared_distance)) ++count;
    return nearest.first(count);
}

NeighbourTable find_voters(const TrainingSet& set, VoteRule rule, const FindNeighbours& find) {
    // So many tied points stand for the rest well enough.
    const Index most = std::min<Index>(set.size(), most_voters(rule) + 1000);
    for (int count = most_voters(rule) + 1;; count = 2 * count + 2) {
        NeighbourTable nearest = find(count);
        bool complete = true;
        for (Index i = 0; i < nearest.size() && complete; ++i)
            complete = std::ssize(voters(nearest.of(i), set, rule)) < count;
        if (complete || count >= most) return nearest;
    }
}

Neighbours main_voters(Neighbours nearest, const TrainingSet& set, VoteRule rule) {
    const Neighbours voting = voters(nearest, set, rule);
    if (rule.vote != Vote::soft) return voting;
    const VoteWeights weights(voting, set, rule);
    return voting.first(
        std::ranges::count_if(voting, [&](const Neighbour& voter) { return weights.of(voter) >= 0.1; }));
}

std::vector<ClassVotes> count_votes(Neighbours nearest, const TrainingSet& set, VoteRule rule) {
    const Neighbours voting = voters(nearest, set, rule);
    const VoteWeights weights(voting, set, rule);
    std::vector<ClassVotes> tally;
    for (const Neighbour& voter : voting) {
        const double weight = weights.of(voter);
        if (weight == 0) break;
        const int label = set.labels()[voter.point];
        auto entry = std::ranges::find(tally, label, &ClassVotes::label);
        if (entry == tally.end()) entry = tally.insert(entry, {label, 0, voter.squared_distance});
        entry->votes += weight * rows_of(voter, set);
    }
    return tally;
}

int winning_class(Neighbours nearest, const TrainingSet& set, VoteRule rule) {
    const int first = set.labels()[nearest.front().point];
    if (std::ranges::all_of(voters(nearest, set, rule),
                            [&](const Neighbour& other) { return set.labels()[other.point] == first; }))
        return first;

    const auto loses_to = [rule](const ClassVotes& a, const ClassVotes& b) {
        // A soft vote must agree with its largest share.
        if (rule.vote == Vote::soft) return std::pair(a.votes, b.label) < std::pair(b.votes, a.label);
        if (is_below(a.votes, b.votes) || is_below(b.votes, a.votes)) return a.votes < b.votes;
        if (is_below(a.least_squared_distance, b.least_squared_distance)) return false;
        return is_below(b.least_squared_distance, a.least_squared_distance) || a.label > b.label;
    };
    return std::ranges::max(count_votes(nearest, set, rule), loses_to).label;
}

Vector class_weights(const Settings& settings, const TrainingSet& set) {
    const std::vector<double>& own = settings.own_class_weights;
    if (own.empty() && settings.class_weight == ClassWeight::balanced)
        return set.class_sizes().cwiseMax(1).cwiseInverse();
    Vector weights = Vector::Ones(set.classes);
    std::copy_n(own.begin(), std::min(std::ssize(own), weights.size()), weights.begin());
    // Where all voters have the weight 0, their shares must still add up to 1.
    return weights.cwiseMax(1e-30);
}

bool decides_by_vote(const Settings& settings, const TrainingSet& set) {
    return settings.class_weight == ClassWeight::none && settings.own_class_weights.empty() &&
           (settings.threshold == 0 || !set.rarer_class);
}

Answers answers_from(const NeighbourTable& nearest, const TrainingSet& set, const Settings& settings,
                     SoftVote soft, const Matrix& class_distances) {
    const Vector weights = class_weights(settings, set);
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
        chances.array() *= weights.array();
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
