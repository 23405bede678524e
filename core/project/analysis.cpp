#include "core/project/analysis.h"

namespace plml {

TrainingSubset training_subset(const Project& project) {
    return {project.data, project.training_rows(), project.pinned_anchors};
}

MethodComparison compare_methods(const Project& project, ComparisonOptions options, const Control& control) {
    // A search that started from tuned settings would have seen the rows that it is scored on.
    const Settings settings =
        options.tune ? project.before_tuning.value_or(project.settings) : project.settings;
    const bool on_test_rows = options.on_test_rows;
    MethodComparison comparison =
        on_test_rows ? compare_methods(training_subset(project), *scored_rows(project), settings,
                                       std::move(options), control)
                     : compare_methods({project.data, project.data->all_rows(), project.pinned_anchors}, {},
                                       settings, std::move(options), control);
    if (project.before_tuning && settings != project.before_tuning) {
        comparison.unfairness = std::string(
                                    "This comparison is not fair, and gives no verdict: all methods have "
                                    "settings that were tuned for one of them") +
                                (on_test_rows ? "" : ", on rows that are scored here") +
                                ". Tune every method (--tune) for a fair one.";
        comparison.warnings.insert(comparison.warnings.begin(), comparison.unfairness);
    }
    return comparison;
}

const Dataset& scored_table(const Project& project, const ComparisonOptions& options) {
    return options.on_test_rows && project.test ? *project.test : *project.data;
}

TuningResult tune_project(const Project& project, std::optional<int> budget, const Control& control) {
    return tune_and_score(training_subset(project), scored_rows(project), project.settings, budget, control);
}

}  // namespace plml
