#include "core/project/analysis.h"

#include "core/base/text.h"
#include "core/data/random.h"

#include <fmt/format.h>

#include <bit>

namespace plml {
namespace {

/// Its size, and a short code that nearly any edit changes. A large table is sampled.
std::string data_text(const Project& project) {
    const Dataset& data = *project.data;
    std::uint64_t code = project.test ? project.test->size() : 0;
    for (const char c : project.source.checksum + project.source.test_checksum) code = scramble(code + c);
    for (const std::vector<int>* list : {&data.labels, &data.groups}) {
        for (const int value : *list) code = scramble(code + value);
    }
    for (Index i = 0; i < data.values.size(); i += 1 + data.values.size() / 100'000)
        code = scramble(code + (std::isnan(data.values.data()[i])
                                    ? 1
                                    : std::bit_cast<std::uint64_t>(data.values.data()[i])));
    return fmt::format("{} × {} ({:08x})", grouped(data.size()), grouped(data.dimensions()),
                       code & 0xffffffff);
}

}  // namespace

TrainingSubset training_subset(const Project& project) {
    return {project.data, project.training_rows(), project.pinned_anchors};
}

ComparisonOptions ComparisonRequest::options(bool has_test_rows) const {
    return {has_test_rows && !folds && !repeats,
            folds.value_or(10),
            repeats.value_or(1),
            tune,
            budget,
            methods.empty() ? usual_methods() : methods_named(methods)};
}

std::vector<Option> options_of(ComparisonRequest& request) {
    return {{"folds", "N", "Cross-validate on so many folds. Default: 10.", &request.folds, {2, 1000}},
            {"repeats", "N", "Do so this many times. Default: 1.", &request.repeats, {1, 1000}},
            {"methods", "A,B,...", "Rank PLML among these methods, or all", &request.methods},
            {"tune", "", "Tune every method within each training part", &request.tune},
            {"budget",
             "N",
             "How many settings a search tries. Default: 30, or fewer for large data.",
             &request.budget,
             {1, 10'000}}};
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
                                ". Tune every method for a fair one.";
        comparison.warnings.insert(comparison.warnings.begin(), Message(comparison.unfairness, {"tune"}));
    }
    return comparison;
}

const Dataset& scored_table(const Project& project, const ComparisonOptions& options) {
    return options.on_test_rows && project.test ? *project.test : *project.data;
}

TuningResult tune_project(const Project& project, std::optional<int> budget, const Control& control) {
    return tune_and_score(training_subset(project), scored_rows(project), project.settings, budget, control);
}

Run run_of(const Project& project) {
    const Index scored = project.test ? project.test->size() : std::ranges::count(*project.held_out, true);
    return {.settings = project.settings,
            .before_tuning = project.before_tuning,
            .holdout = project.holdout,
            .pinned_anchors = project.pinned_anchors,
            .data = data_text(project),
            .scored_on =
                scored > 0 ? counted(scored, project.test ? "test row" : "held-out row") : "inner folds"};
}

bool is_run_of(const Run& run, const Project& project) {
    return run.settings == project.settings && run.holdout == project.holdout &&
           same_matrix(run.pinned_anchors, project.pinned_anchors) && run.data == data_text(project);
}

Project with_run(Project project, const Run& run) {
    project = with_settings(std::move(project), run.settings);
    project.before_tuning = run.before_tuning;
    if (run.pinned_anchors.size() == 0 || run.pinned_anchors.cols() == project.data->dimensions())
        project.pinned_anchors = run.pinned_anchors;
    return run.holdout == project.holdout || project.test ? project : with_holdout(project, run.holdout);
}

std::string comparison_summary(const MethodComparison& comparison) {
    std::string text =
        fmt::format("{} Measured on {}.", overall_verdict(comparison), comparison_basis(comparison));
    for (const Outcome* outcome : comparison.outcomes()) {
        text +=
            fmt::format("\n{}: {:.2f}%, balanced {:.2f}%", outcome->title,
                        100 * outcome->confusion.accuracy(), 100 * outcome->confusion.balanced_accuracy());
        if (outcome->plml_gain) text += ". PLML gains " + difference_text(*outcome->plml_gain);
    }
    return text;
}

}  // namespace plml
