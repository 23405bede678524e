#pragma once

#include "core/learn/pairs/pair_loss.h"
#include "core/learn/training_run.h"

namespace plml {

using MakeLoss = std::function<std::unique_ptr<PairLoss>(double tolerance)>;

/// Learns the run's one metric M = LᵀL by L-BFGS, in rounds. The loss chooses its pairs anew before each, and
/// the solver stops once a round has left it settled within the tolerance.
void learn_linear_map(TrainingRun& run, double usual_tolerance, const MakeLoss& make_loss);

}  // namespace plml
