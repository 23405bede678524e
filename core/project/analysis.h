#pragma once

#include "core/evaluate/comparison.h"
#include "core/evaluate/tuning.h"
#include "core/project/project.h"

namespace plml {

// Comparing and tuning, on the rows and with the settings of a project.

TrainingSubset training_subset(const Project& project);

/// A comparison as a command asks for it.
struct ComparisonRequest {
    std::optional<int> folds;
    std::optional<int> repeats;
    std::vector<std::string> methods;
    bool tune = false;
    std::optional<int> budget;

    /// Test rows are used if there are any, unless folds are asked for.
    ComparisonOptions options(bool has_test_rows) const;
};

std::vector<Option> options_of(ComparisonRequest& request);

/// Folds are cut from all of the project's data, held-out rows included.
MethodComparison compare_methods(const Project& project, ComparisonOptions options,
                                 const Control& control = {});

/// The table that such a comparison's rows are from.
const Dataset& scored_table(const Project& project, const ComparisonOptions& options);

TuningResult tune_project(const Project& project, std::optional<int> budget, const Control& control = {});

/// Whether the run was made with this project's rows, split and settings.
bool is_run_of(const Run& run, const Project& project);

/// A run of the project that has no scores yet.
Run run_of(const Project& project);

/// The project with the run's settings and, where they still fit, its split and its pinned anchors.
Project with_run(Project project, const Run& run);

/// The verdict, and a line for each method.
std::string comparison_summary(const MethodComparison& comparison);

}  // namespace plml
