#include "app/cli/commands.h"
#include "app/cli/outputs.h"
#include "app/cli/report.h"
#include "core/io/export/html_report.h"
#include "core/io/files.h"

#include <fmt/core.h>

namespace plml {
namespace {

Json confusion_json(const Confusion& confusion) {
    Json rows = Json::array();
    for (const auto& row : confusion.counts().rowwise())
        rows.push_back(std::vector<std::int64_t>(row.begin(), row.end()));
    return rows;
}

void add_comparison(const MethodComparison& comparison, Report& report) {
    Json& json = report.json();
    const ComparisonOptions& options = comparison.options;
    json["folds"] = options.on_test_rows ? Json() : Json(options.folds);
    json["repeats"] = options.on_test_rows ? Json() : Json(options.repeats);
    json["classes"] = comparison.classes;
    json["majority_rate"] = comparison.majority_rate;
    report.add_line("Scored on", comparison_basis(comparison));
    report.add_text(fmt::format("\n{:<10} {:>9} {:>9} {:>8}   {}\n", "Method", "Accuracy", "Balanced",
                                "Seconds", "Gain of PLML (95% interval)"));
    for (const MethodResult& result : comparison.methods) {
        const Method method = result.method;
        const std::string name(method_name(method));
        json["methods"][name] = {{"accuracy", result.confusion.accuracy()},
                                 {"balanced_accuracy", result.confusion.balanced_accuracy()},
                                 {"seconds", result.seconds},
                                 {"confusion", confusion_json(result.confusion)}};
        for (const Settings& settings :
             std::span(result.settings).first(options.tune ? result.settings.size() : 1)) {
            json["methods"][name]["settings"].push_back(settings_json(settings));
        }
        report.add_text(fmt::format("{:<10} {:>8.2f}% {:>8.2f}% {:>8.2f}", method_title(method),
                                    100 * result.confusion.accuracy(),
                                    100 * result.confusion.balanced_accuracy(), result.seconds));
        if (!result.plml_gain) {
            report.add_text("\n");
            continue;
        }
        const Difference& difference = *result.plml_gain;
        json["plml_versus"][name] = {{"difference", difference.estimate},
                                     {"low", difference.low},
                                     {"high", difference.high},
                                     {"verdict", verdict_name(difference.verdict())}};
        report.add_text(
            fmt::format("   {}: {}\n", difference_text(difference), verdict_words(difference.verdict())));
    }
    report.add_text(fmt::format("{:<10} {:>8.2f}%\n\n{}\n", "Majority", 100 * comparison.majority_rate,
                                overall_verdict(comparison)));
    report.add_warnings(comparison.warnings);
}

}  // namespace

void run_compare(const CommandArguments& arguments, const Control& control) {
    require_safe_outputs(arguments);
    const Saved saved = open_project(arguments.open, control);
    const Project& project = saved.project;
    const bool has_test_rows = project.test || project.holdout > 0;
    const ComparisonOptions options{has_test_rows && !arguments.folds && !arguments.repeats,
                                    arguments.folds.value_or(10), arguments.repeats.value_or(1),
                                    arguments.tune, arguments.budget};
    const MethodComparison comparison = compare_methods(project, options, control);
    Report report(project);
    add_comparison(comparison, report);
    if (!arguments.report.empty())
        write_file(arguments.report, html_report(project, comparison, arguments.typed));
    report.print_as(arguments.json);
}

}  // namespace plml
