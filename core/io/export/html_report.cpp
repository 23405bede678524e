#include "core/io/export/html_report.h"

#include "core/base/text.h"
#include "core/io/export/command_text.h"
#include "core/io/export/report_sections.h"
#include "core/project/sharing.h"

#include <fmt/format.h>

#include <QByteArray>
#include <algorithm>
#include <set>

namespace plml {
namespace {

constexpr std::string_view report_style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #1c1f24; background: white; max-width: 900px; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; margin: .5em 0 } th, td { padding: 3px 10px; text-align: right; border-bottom: 1px solid #e1e4e8 }
th:first-child, td:first-child { text-align: left } .verdict { font-size: 1.2em; padding: .6em .9em; background: #eaf3fb }
.matrix { overflow-x: auto } .matrix td, .matrix th { padding: 2px 6px; font-size: .85em } img, svg { max-width: 100% }
pre { background: #f3f4f6; padding: .7em; white-space: pre-wrap; overflow-wrap: anywhere } svg text { font: 13px system-ui, sans-serif }
svg .island { font-weight: bold; text-anchor: middle; paint-order: stroke; stroke: white; stroke-width: 4px })";

std::string method_table(const MethodComparison& comparison) {
    std::string html = "<table><tr><th>Method<th>Accuracy<th>Balanced accuracy<th>Seconds<th>" +
                       comparison.gain_heading() + "<th>Verdict for PLML";
    for (const MethodResult& result : comparison.methods) {
        html += fmt::format("<tr><td>{}<td>{:.2f}%<td>{:.2f}%<td>{:.2f}", method_title(result.method),
                            100 * result.confusion.accuracy(), 100 * result.confusion.balanced_accuracy(),
                            result.seconds);
        const auto& gain = result.plml_gain;
        html += gain ? fmt::format("<td>{}<td>{}", difference_text(*gain), comparison.verdict_words(*gain))
                     : "<td><td>";
    }
    return html + fmt::format("<tr><td>Commonest class<td>{:.2f}%<td><td><td><td></table>",
                              100 * comparison.majority_rate);
}

std::string interval_figure(const MethodComparison& comparison) {
    double reach = 0.005;
    for (const MethodResult& result : comparison.methods) {
        if (result.plml_gain) reach = std::max({reach, -result.plml_gain->low, result.plml_gain->high});
    }
    constexpr int row_height = 30;
    const int axis_y = 14 + row_height * (static_cast<int>(comparison.methods.size()) - 1);
    const auto x = [&](double value) { return 420 + 260 * value / reach; };
    std::string svg = fmt::format(
        R"(<svg viewBox="0 0 720 {4}" width="720" role="img" aria-label="PLML's differences with their intervals">)"
        R"(<path d="M420 4V{2}M160 {2}H680" stroke="#5f6772" fill="none"/><g text-anchor="middle"><text x="420" y="{3}">no difference</text>)"
        R"(<text x="160" y="{3}">{0:+.1f} points</text><text x="672" y="{3}">{1:+.1f} points</text></g>)",
        -100 * reach, 100 * reach, axis_y, axis_y + 18, axis_y + 26);
    int y = 22;
    for (const MethodResult& result : comparison.methods) {
        if (!result.plml_gain) continue;
        const Difference& difference = *result.plml_gain;
        constexpr std::array colours{"#0072b2", "#d55e00", "#5f6772"};
        svg += fmt::format(
            R"(<text x="0" y="{0}" dy="4">against {1}</text><path d="M{2:.1f} {0}H{3:.1f}" stroke="{5}" stroke-width="3"/><circle cx="{4:.1f}" cy="{0}" r="6" fill="{5}"/>)",
            y, method_title(result.method), x(difference.low), x(difference.high), x(difference.estimate),
            colours.at(static_cast<std::size_t>(difference.verdict())));
        y += row_height;
    }
    return svg + "</svg>";
}

std::string confusion_table(const Confusion& confusion, const std::vector<std::string>& classes) {
    if (classes.size() > 60) return "<p>There are too many classes to show the matrix.</p>";
    std::string html = "<div class=matrix><table><tr><th>true \\ predicted";
    for (const std::string& name : classes) html += "<th>" + html_text(name);
    const Matrix& counts = confusion.counts();
    for (Index truth = 0; truth < counts.rows(); ++truth) {
        html += "<tr><th>" + html_text(classes[truth]);
        for (Index answer = 0; answer < counts.cols(); ++answer) {
            const double share = counts(truth, answer) / std::max(1.0, counts.row(truth).sum());
            html += fmt::format(R"html(<td style="background: rgba({}, {:.2f})">{})html",
                                truth == answer ? "0, 114, 178" : "213, 94, 0", 0.55 * std::sqrt(share),
                                counts(truth, answer));
        }
    }
    return html + "</table></div>";
}

/// Where tuning chose differently in different folds, all its choices are listed.
std::string settings_table(const MethodComparison& comparison) {
    std::string html = "<table><tr><th>Setting";
    for (const MethodResult& result : comparison.methods)
        html += fmt::format("<th>{}", method_title(result.method));
    for (const SettingSpec& spec : setting_specs().subspan(1)) {
        html += fmt::format("<tr><td>{}", spec.name);
        for (const MethodResult& result : comparison.methods) {
            std::set<double> values;
            for (const Settings& settings : result.settings) values.insert(spec.get(settings));
            std::vector<std::string> texts(values.size());
            std::ranges::transform(values, texts.begin(), [&](double value) { return spec.text(value); });
            html += "<td>" + (setting_applies(spec, result.method) ? joined(texts, ", ") : "");
        }
    }
    return html + "</table>";
}

}  // namespace

std::string comparison_command(const Project& project, const ComparisonOptions& options,
                               const std::string& saved_path) {
    std::string command =
        command_text("compare", project, saved_path, options.on_test_rows, Folders::omitted);
    const auto& example = project.source.example;
    if (!options.on_test_rows) {
        command += fmt::format(" --folds {} --repeats {}", options.folds, options.repeats);
    } else if (reproducible_from_source(project) && example && project.test &&
               project.source.test_path.empty()) {
        command += fmt::format(" --test <(plml generate {} --test-rows --noise {} --seed {})", example->name,
                               example->noise, project.settings.seed);
    }
    std::vector<std::string> names;
    for (const Method method : options.methods) names.emplace_back(method_name(method));
    if (options.methods != usual_methods()) command += " --methods " + joined(names, ",");
    if (options.tune) command += " --tune";
    return command + (options.tune && options.budget ? fmt::format(" --budget {}", *options.budget) : "");
}

std::string html_report(const Project& project, const MethodComparison& comparison,
                        const std::string& command, std::string_view picture, const Control& control) {
    const Dataset& data = *project.data;
    std::string html = fmt::format(
        "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8><title>{0}: PLML "
        "comparison</title><style>{1}</style>\n"
        "<h1>Do local metrics help on {0}?</h1><p class=verdict>{2}</p>\n",
        html_text(project.source.title), report_style, overall_verdict(comparison));
    html += fmt::format("<p>{} with {}, labelled by {}. Measured on {}.</p>\n", counted(data.size(), "row"),
                        counted(data.dimensions(), "feature"), html_text(in_quotes(data.schema.label)),
                        comparison_basis(comparison));
    html += method_table(comparison) + interval_figure(comparison);
    html +=
        fmt::format("\n<p>The intervals are {}. An interval that includes 0 gives no verdict.</p>\n",
                    !comparison.options.on_test_rows ? "from the corrected resampled t-test"
                    : comparison.score == Score::auc
                        ? "DeLong's, widened where rows come in groups or copies"
                        : "Newcombe's, for paired proportions, widened where rows come in groups or copies");
    if (!picture.empty())
        html +=
            "<h2>The window's view</h2><p>Its score is from the window's own held-out rows, and not from "
            "this comparison.</p><img alt='The data and the model' src='data:image/png;base64," +
            QByteArrayView(picture).toByteArray().toBase64().toStdString() + "'>\n";
    html += class_section(comparison) + model_sections(project, control) +
            worst_rows_section(comparison, scored_table(for_handing_out(project), comparison.options));
    std::vector<MethodResult> plml_first = comparison.methods;
    std::ranges::stable_partition(plml_first, [](const MethodResult& result) { return !result.plml_gain; });
    for (const MethodResult& result : plml_first) {
        html +=
            fmt::format("<h2>Confusion: {}</h2><p>Measured on {}.</p>{}\n", method_title(result.method),
                        comparison_basis(comparison), confusion_table(result.confusion, comparison.classes));
    }
    html += "<h2>Settings</h2>" + settings_table(comparison) + "\n";
    Warnings warnings = project.source.all_warnings();
    append(warnings, comparison.warnings);
    if (!warnings.empty()) html += "<h2>Warnings</h2>";
    for (const std::string& warning : warnings) html += "<p>" + html_text(warning) + "</p>\n";
    return html + "<h2>To repeat this</h2><pre>" + html_text(command) +
           "</pre><p>PLML Explorer " PLML_VERSION "</p></html>\n";
}

}  // namespace plml
