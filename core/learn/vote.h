#pragma once

#include "core/learn/settings.h"
#include "core/learn/training_set.h"

namespace plml {

/// The first of `nearest` that cast the `k` votes: a point votes once for each row that it stands for.
std::span<const Neighbour> voters(std::span<const Neighbour> nearest, const TrainingSet& training, int k);

struct ClassVotes {
    int label;
    double votes;
};

/// The votes of each class among the voters, in the order of the classes' nearest points.
std::vector<ClassVotes> count_votes(std::span<const Neighbour> nearest, const TrainingSet& training, int k,
                                    Vote rule);
/// A tie goes to the class with the nearest point.
int winning_class(std::span<const Neighbour> nearest, const TrainingSet& training, int k, Vote rule);

}  // namespace plml
