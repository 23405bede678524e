#pragma once

#include "core/learn/settings.h"
#include "core/learn/training_set.h"

// The k nearest rows vote, and a point votes once for each row that it stands for. The points that are as
// far as the k-th row share the votes that are left, so that no answer depends on the order of the rows.
namespace plml {

/// Calls `search` with a growing count of neighbours, until every query's list holds all its voters.
NeighbourTable find_voters(const TrainingSet& training, int k,
                           const std::function<NeighbourTable(int count)>& search);

/// The first of `nearest`, as far as they vote.
std::span<const Neighbour> voters(std::span<const Neighbour> nearest, const TrainingSet& training, int k);

struct ClassVotes {
    int label;
    double votes;
    double least_squared_distance;
};

/// The votes of each class among the voters, in the order of the classes' nearest points.
std::vector<ClassVotes> count_votes(std::span<const Neighbour> nearest, const TrainingSet& training, int k,
                                    Vote rule);
/// A tie goes to the class with the nearest point, and then to the first class.
int winning_class(std::span<const Neighbour> nearest, const TrainingSet& training, int k, Vote rule);

}  // namespace plml
