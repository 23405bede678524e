#pragma once

#include "core/learn/training_result.h"

namespace plml {

/// What the user should know about a finished training.
Warnings training_warnings(const TrainingResult& training, const Schema& schema);
void warn_of_small_classes(const Model& model, const Schema& schema, Warnings& warnings);
void warn_of_iteration_limit(std::string_view solver, const SolverSummary& summary, int limit,
                             Warnings& warnings);

/// Throws InputError if training on so many points would not fit in memory.
void require_training_memory(const Settings& settings, Index points, Index dimensions);

}  // namespace plml
