#pragma once

#include "core/learn/classifier.h"
#include "core/learn/vote.h"

// Leaving a point out of the vote is not enough to judge a model, since the metrics were fitted to that
// point. So the training points are dealt into folds, the method is trained again without each, and a fold's
// points look for their neighbours under those metrics. Whatever is chosen or reported from the training rows
// starts here.
namespace plml {

/// For each fold, its points in a random order. Each fold has its share of every class, and whole units. None
/// is empty.
std::vector<Rows> inner_folds(const TrainingSet& set, int count);
/// The points of all the other folds.
Rows outside_fold(const std::vector<Rows>& folds, Index fold);

/// For every training point, in their order: its neighbours among all the others, and at least those that
/// vote by this rule.
std::shared_ptr<const NeighbourTable> out_of_fold(const Model& model, VoteRule rule,
                                                  const Control& control = {});

/// A plain vote with a fixed k has nothing to choose, unless it is asked for probabilities.
inline bool makes_choices(const Settings& settings) {
    return settings.k == 0 || settings.vote == Vote::soft;
}

/// Makes the choices, if it has any. A large set is judged on a sample, which keeps this
/// short beside the training.
Model with_choices(Model model, const Control& control = {});

/// The same choices, quickly, from the metrics as they are. They lean to a small k and no doubt.
Choices guess_choices(const MetricSearch& search, const Control& control = {});

}  // namespace plml
