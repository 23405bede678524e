#pragma once

#include "core/evaluate/comparison.h"
#include "core/project/project.h"

namespace plml {

/// Whether the run was made with this project's rows, split and settings.
bool is_run_of(const Run& run, const Project& project);

/// A run of the project that has no scores yet.
Run run_of(const Project& project);

/// The project with the run's settings and, where they still fit, its split and its pinned anchors.
Project with_run(Project project, const Run& run);

/// The verdict, and a line for each method.
std::string comparison_summary(const MethodComparison& comparison);

}  // namespace plml
