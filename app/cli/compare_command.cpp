#include "app/cli/commands.h"
#include "app/cli/outputs.h"
#include "app/cli/report.h"
#include "core/base/text.h"
#include "core/storage/files.h"
#include "core/tables/export/html_report.h"

#include <fmt/format.h>

namespace plml {
namespace {

Json confusion_json(const Confusion& confusion) {
    Json rows = Json::array();
    for (const auto& row : confusion.counts().rowwise())
        rows.push_back(std::vector<std::int64_t>(row.begin(), row.end()));
    return rows;
}

void add_comparison(const MethodComparison& comparison, bool automatic_k, Report& report) {
    Json& json = report.json();
    const ComparisonOptions& options = comparison.options;
    json["folds"] = options.on_test_rows ? Json() : Json(options.folds);
    json["repeats"] = options.on_test_rows ? Json() : Json(options.repeats);
    json["classes"] = comparison.classes;
    json["majority_rate"] = comparison.majority_rate;
    json["rows"] = comparison.rows.size();
    json["score"] = setting_spec("score").text(static_cast<double>(comparison.score));
    json["fair"] = comparison.unfairness.empty();
    report.add_line("Scored on", comparison_basis(comparison));
    report.add_text(fmt::format("\n{:<10} {:>9} {:>9} {:>8}   {}\n", "Method", "Accuracy", "Balanced",
                                "Seconds", comparison.gain_heading()));
    json["confidence"] = 1 - comparison.risk();
    std::vector<MethodResult> listed_results = comparison.methods;
    if (!comparison.has_usual_methods())
        std::ranges::stable_sort(listed_results, {},
                                 [&](const MethodResult& result) { return comparison.rank_of(result); });
    for (const MethodResult& result : listed_results) {
        const Method method = result.method;
        const std::string name(method_name(method));
        json["methods"][name] = {{"accuracy", result.confusion.accuracy()},
                                 {"balanced_accuracy", result.confusion.balanced_accuracy()},
                                 {"seconds", result.seconds},
                                 {"confusion", confusion_json(result.confusion)},
                                 {"auc", result.auc},
                                 {"rank", comparison.rank_of(result)}};
        add_scores_by_class(result.confusion, comparison.classes, json["methods"][name]);
        for (const Settings& settings :
             std::span(result.settings).first(options.tune || automatic_k ? result.settings.size() : 1)) {
            json["methods"][name]["settings"].push_back(Json(settings));
        }
        report.add_text(fmt::format("{:<10} {:>8.2f}% {:>8.2f}% {:>8.2f}", method_title(method),
                                    100 * result.confusion.accuracy(),
                                    100 * result.confusion.balanced_accuracy(), result.seconds));
        if (!result.plml_gain) {
            report.add_text("\n");
            continue;
        }
        const Difference& difference = *result.plml_gain;
        json["plml_versus"][name] = {
            {"difference", difference.estimate},
            {"low", difference.low},
            {"high", difference.high},
            {"verdict",
             verdict_name(comparison.unfairness.empty() ? difference.verdict() : Verdict::undecided)}};
        report.add_text(
            fmt::format("   {}: {}\n", difference_text(difference), comparison.verdict_words(difference)));
    }
    report.add_text(fmt::format("{:<10} {:>8.2f}%\n\n{}\n", "Majority", 100 * comparison.majority_rate,
                                overall_verdict(comparison)));
    const MethodResult& plml = comparison.of(Method::plml);
    report.add_text(
        (std::isnan(plml.auc)
             ? "\nPLML by class\n"
             : fmt::format("\nPLML by class, with a mean area under the ROC curve of {:.3f}\n", plml.auc)) +
        scores_by_class_text(plml.confusion, comparison.classes));
    report.add_warnings(comparison.warnings);
}

void add_suspects(const MethodComparison& comparison, const Dataset& scored, Report& report) {
    const Answers& answers = comparison.of(Method::plml).answers;
    Json& list = report.json()["suspects"] = Json::array();
    for (const int i : suspect_labels(comparison, 10)) {
        if (list.empty())
            report.add_text("\nThe labels most likely to be wrong, by their probability under PLML\n");
        const std::string& label = comparison.classes[comparison.labels[i]];
        const std::string& predicted = comparison.classes[answers.classes[i]];
        const double chance = answers.probabilities(i, comparison.labels[i]);
        const std::string ids = scored.id_text(comparison.rows[i]);
        list.push_back({{"row", comparison.rows[i]},
                        {"id", ids},
                        {"label", label},
                        {"predicted", predicted},
                        {"probability", chance}});
        report.add_text(fmt::format("{:>10.3f}  row {}{} is labelled {}, and looks like {}\n", chance,
                                    comparison.rows[i], ids.empty() ? "" : " (" + ids + ")", in_quotes(label),
                                    in_quotes(predicted)));
    }
}

}  // namespace

void run_compare(const CommandArguments& arguments, const Control& control) {
    require_safe_outputs(arguments);
    const ProjectFile saved = open_project(arguments.open, control);
    const Project& project = saved.project;
    const bool has_test_rows = project.test || arguments.open.holdout > 0;
    const ComparisonOptions options{
        has_test_rows && !arguments.comparison.folds && !arguments.comparison.repeats,
        arguments.comparison.folds.value_or(10),
        arguments.comparison.repeats.value_or(1),
        arguments.comparison.tune,
        arguments.comparison.budget,
        arguments.comparison.methods.empty() ? usual_methods() : methods_named(arguments.comparison.methods)};
    const MethodComparison comparison = compare_methods(project, options, control);
    Report report(project);
    add_comparison(comparison, project.settings.k == 0, report);
    const Dataset& scored = scored_table(project, options);
    add_suspects(comparison, scored, report);
    if (!arguments.predictions.empty())
        write_file(arguments.predictions, [&](const Sink& sink) {
            write_comparison_predictions(comparison, scored, sink, control);
        });
    if (!arguments.report.empty())
        write_file(arguments.report, html_report(project, comparison, arguments.typed, {}, control));
    report.print_as(arguments.json);
}

}  // namespace plml
