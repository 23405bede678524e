#pragma once

#include "core/project/project.h"

namespace plml {

/// A training from cold, as the model stood after its iterations. The last frame is the finished model.
using Recording = std::vector<std::shared_ptr<const TrainingResult>>;

/// Keeps every iteration if they fit in `most_bytes`, and else evenly spaced ones, with each stage's first.
Recording record_training(const Project& project, const Control& control = {}, double most_bytes = 256e6);

/// "Learning weights, step 12".
std::string stage_text(const TrainingResult& frame);

/// How long a frame stays on show: a stage's first iterations change most, and get the most time.
int frame_milliseconds(const TrainingResult& frame);

}  // namespace plml
