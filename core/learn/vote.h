#pragma once

#include "core/learn/model.h"
#include "core/learn/settings.h"
#include "core/learn/training_set.h"

// A point votes once for each row that it stands for. Points that are equally far count the same, so that no
// answer depends on the order of the rows.
//
// In a majority vote, and in one by distance, the k nearest rows vote. In a soft vote, the nearest 4k + 8
// points do, and a row counts exp(−2q / s). Here q is its squared distance less the nearest's, and s is the
// mean of q over the nearest 2k + 1 rows.

namespace plml {

struct VoteRule {
    int k = 1;
    Vote vote = Vote::majority;
};

inline VoteRule rule_of(const Settings& settings) {
    return {settings.k, settings.vote};
}

/// Asks for more and more neighbours, until every query's list holds all its voters.
NeighbourTable find_voters(const TrainingSet& set, VoteRule rule, const FindNeighbours& find);

/// The first of `nearest`, as far as they vote.
std::span<const Neighbour> voters(std::span<const Neighbour> nearest, const TrainingSet& set, VoteRule rule);
/// The same, but of a soft vote only those that count at least a tenth as much as the nearest.
std::span<const Neighbour> main_voters(std::span<const Neighbour> nearest, const TrainingSet& set,
                                       VoteRule rule);

struct ClassVotes {
    int label;
    double votes;
    double least_squared_distance;
};

/// The votes of each class that gets any, in the order of the classes' nearest points.
std::vector<ClassVotes> count_votes(std::span<const Neighbour> nearest, const TrainingSet& set,
                                    VoteRule rule);
/// A tie goes to the first class, except that in a vote that is not soft, the class with the nearest point
/// comes first.
int winning_class(std::span<const Neighbour> nearest, const TrainingSet& set, VoteRule rule);

struct Answers {
    std::vector<int> classes;
    /// A column for each class: the shares of a soft vote.
    Matrix probabilities;
};

/// What a row of each class counts in the probabilities.
Vector class_weights(const Settings& settings, const TrainingSet& set);

/// False if class weights or a threshold let the probabilities decide.
bool decides_by_vote(const Settings& settings, const TrainingSet& set);

/// From each query's neighbours, which hold the voters of both the settings' vote and the soft one.
/// `class_distances` may give each query's squared distance to each class. One without voters then gets a
/// trace of a vote, so that the probabilities still rank the rows that are far from it.
Answers answers_from(const NeighbourTable& nearest, const TrainingSet& set, const Settings& settings,
                     SoftVote soft, const Matrix& class_distances = {});

/// What `score` names, for these answers. `weights` says how many cases each stands for. Only the area under
/// the ROC curve needs the probabilities.
double score_of(Score score, const Answers& answers, std::span<const int> truth, const Vector& weights);

/// For each case, the squared distance from its probabilities to the truth: its part of the Brier score.
Vector squared_errors(const Matrix& probabilities, std::span<const int> truth);

}  // namespace plml
