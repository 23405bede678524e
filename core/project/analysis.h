#pragma once

#include "core/evaluate/comparison.h"
#include "core/evaluate/tuning.h"
#include "core/project/project.h"

namespace plml {

// Comparing and tuning, on the rows and with the settings of a project.

TrainingSubset training_subset(const Project& project);

/// Folds are cut from all of the project's data, held-out rows included.
MethodComparison compare_methods(const Project& project, ComparisonOptions options,
                                 const Control& control = {});

/// The table that such a comparison's rows are from.
const Dataset& scored_table(const Project& project, const ComparisonOptions& options);

TuningResult tune_project(const Project& project, std::optional<int> budget, const Control& control = {});

}  // namespace plml
