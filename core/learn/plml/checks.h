#pragma once

#include "core/learn/training_result.h"

namespace plml {

/// What the user should know about a finished training.
Warnings training_warnings(const TrainingResult& training, const Schema& schema);

/// Throws InputError if training on so many points would not fit in memory.
void require_training_memory(const Settings& settings, Index points, Index dimensions);

}  // namespace plml
