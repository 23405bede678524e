#include "core/project/analysis.h"

namespace plml {

TrainingSubset training_subset(const Project& project) {
    return {project.data, project.training_rows(), project.pinned_anchors};
}

MethodComparison compare_methods(const Project& project, ComparisonOptions options, const Control& control) {
    if (options.on_test_rows)
        return compare_methods(training_subset(project), *scored_rows(project), project.settings, options,
                               control);
    return compare_methods({project.data, project.data->all_rows(), project.pinned_anchors}, {},
                           project.settings, options, control);
}

TuningResult tune_project(const Project& project, std::optional<int> budget, const Control& control) {
    return tune_and_score(training_subset(project), scored_rows(project), project.settings, budget, control);
}

}  // namespace plml
