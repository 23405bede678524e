#include "core/tables/export/html_report.h"

#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/evaluate/scores.h"
#include "core/live/column_study.h"
#include "core/project/project.h"
#include "core/scene/scene.h"
#include "core/scene/shown_rows.h"
#include "core/storage/project_file.h"
#include "core/tables/export/command_text.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace plml {
namespace {

// Parts of the HTML report. Each has its heading, and says which rows it is from.

std::string css_colour(int label) {
    return fmt::format("#{:06x}", Palette().of_class(label).packed() & 0xffffff);
}

std::string share_cell(double share) {
    return std::isnan(share) ? "<td>–" : fmt::format("<td>{:.1f}%", 100 * share);
}

std::string curve_figure(const std::vector<ClassCurves>& curves, Matrix ClassCurves::* which,
                         std::string_view across, std::string_view up) {
    std::string svg = fmt::format(
        R"svg(<svg viewBox="0 0 300 290" width="300" role="img" aria-label="{1} against {0}"><path d="M40 10V250H280" fill="none" stroke="#5f6772"/>)svg"
        R"svg(<g text-anchor="middle"><text x="30" y="264">0</text><text x="280" y="266">1</text><text x="30" y="16">1</text>)svg"
        R"svg(<text x="160" y="280">{0}</text><text transform="translate(20 130) rotate(-90)">{1}</text></g>)svg",
        across, up);
    for (int label = 0; label < std::ssize(curves); ++label) {
        svg +=
            fmt::format(R"(<polyline fill="none" stroke-width="2" stroke="{}" points=")", css_colour(label));
        for (const auto& point : (curves[label].*which).rowwise())
            svg += fmt::format("{:.1f},{:.1f} ", 40 + 240 * point[0], 250 - 240 * point[1]);
        svg += "\"/>";
    }
    return svg + "</svg>";
}

std::string embedding_section(const Snapshot& snapshot, const Control& control) {
    constexpr Index most_points = 6000;
    const Method method = snapshot.project.settings.method;
    const ViewState view{.projection = ProjectionKind::embedding};
    const SceneInput input(*with_layout(snapshot, method, {}, control), method, view, {});
    const PlacedRows& placed = *input.placed;
    const MapGeometry map(map_projection(input), placed, view, nullptr, 860, 560);
    const Matrix pixels = map.pixels_of_places(input.layout->rows);
    const Index stride = 1 + placed.size() / most_points;
    std::string dots;
    std::string crosses;
    for (Index row = 0; row < placed.size(); ++row) {
        if (row % stride == 0)
            dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.5" fill="{}"/>)", pixels(row, 0),
                                pixels(row, 1), css_colour(placed.labels[row]));
        if (input.is_misclassified(row))
            crosses +=
                fmt::format("M{:.1f} {:.1f}l7 7m0 -7l-7 7", pixels(row, 0) - 3.5, pixels(row, 1) - 3.5);
    }
    std::string names;
    for (const Label& label : island_names(map_scene(input, map, 1, Quality::exact))) {
        const Matrix at = map.pixels_of_places(Matrix{{label.at[0], label.at[1]}});
        names += fmt::format(R"(<text x="{:.0f}" y="{:.0f}" class="island">{}</text>)", at(0, 0), at(0, 1),
                             html_text(label.text));
    }
    return fmt::format(
        R"(<h2>The embedding</h2><svg viewBox="0 0 860 560" role="img" aria-label="The rows, by class">{}<path d="{}" stroke="#d0102c" fill="none"/>{}</svg>)"
        "<p>Rows that are neighbours under {}, trained on {}, lie together.{} Crosses mark the {}. {}</p>\n",
        dots, crosses, names, method_title(method), counted(placed.training_rows, "row"),
        stride > 1 ? fmt::format(" One row in {} is drawn.", stride) : "",
        placed.scored_rows() > 0 ? "held-out rows that it gets wrong"
                                 : "rows that the other rows misclassify",
        map.projection().caption());
}

std::string column_section(const Snapshot& snapshot, const Control& control) {
    const std::vector<Column> columns = columns_of(snapshot.placed->schema);
    const ColumnRanking ranking = ColumnStudy(snapshot, control).of_all(control);
    const std::vector<int> needed = ranking.needed();
    std::string html = fmt::format(
        "<h2>The columns that count</h2><p>Each of {} was shuffled among {}, which {} never saw: it was "
        "trained on {}. Columns that say the same stand in for each other. ",
        counted(ranking.columns_tried, "column"), counted(ranking.rows, "row"),
        snapshot.fit()->model().title(), counted(snapshot.placed->training_rows, "row"));
    if (needed.empty()) return html + "No column lost more accuracy than chance could explain.</p>\n";
    html += "These lost more accuracy than chance could explain.</p><table><tr><th>Column<th>Points lost<th>";
    for (const int j : needed) {
        html += fmt::format(
            R"(<tr><td>{}<td>{:.1f}<td><div style="background: #0072b2; height: 10px; width: {:.0f}px"></div>)",
            html_text(columns[j].name), 100 * ranking.losses[j],
            240 * ranking.losses[j] / ranking.losses[needed.front()]);
    }
    return html + "</table>\n";
}

/// PLML's recall, precision and F1 for each class, with its ROC and precision-recall curves.
std::string class_section(const MethodComparison& comparison) {
    const MethodResult& plml = comparison.of(Method::plml);
    std::string html = fmt::format(
        "<h2>PLML by class</h2><p>Measured on "
        "{}.</p><table><tr><th>Class<th>Rows<th>Recall<th>Precision<th>F1<th>Area under the ROC curve",
        comparison_basis(comparison));
    std::vector<ClassCurves> curves;
    for (int label = 0; label < std::ssize(comparison.classes); ++label) {
        const double area =
            curves.emplace_back(class_curves(plml.answers.probabilities, comparison.labels, label)).auc;
        html += fmt::format(
            R"(<tr><td><span style="color: {}">●</span> {}<td>{}{}{}{}<td>{})", css_colour(label),
            html_text(comparison.classes[label]), std::ranges::count(comparison.labels, label),
            share_cell(plml.confusion.recall(label)), share_cell(plml.confusion.precision(label)),
            share_cell(plml.confusion.f1(label)), std::isnan(area) ? "–" : fmt::format("{:.3f}", area));
    }
    return html + "</table>" + curve_figure(curves, &ClassCurves::roc, "False positive rate", "Recall") +
           curve_figure(curves, &ClassCurves::precision_recall, "Recall", "Precision") + "\n";
}

std::string worst_rows_section(const MethodComparison& comparison, const Dataset& scored) {
    const Answers& answers = comparison.of(Method::plml).answers;
    std::string lines;
    for (const int i : suspect_labels(comparison, 15)) {
        lines += fmt::format("<tr><td>{} <small>{}</small><td>{}<td>{:.2g}<td>{}", comparison.rows[i],
                             html_text(scored.id_text(comparison.rows[i])),
                             html_text(comparison.classes[comparison.labels[i]]),
                             answers.probabilities(i, comparison.labels[i]),
                             html_text(comparison.classes[answers.classes[i]]));
    }
    return "<h2>The worst rows</h2>" + (lines.empty()
                                            ? "<p>PLML got every scored row right.</p>\n"
                                            : "<p>Each was answered by a model that never saw it. Their "
                                              "labels are worth checking.</p><table><tr><th>Row<th>Label"
                                              "<th>Probability of that label<th>PLML says" +
                                                  lines + "</table>\n");
}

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
    for (const Outcome* result : comparison.outcomes()) {
        html += fmt::format("<tr><td>{}<td>{:.2f}%<td>{:.2f}%<td>{:.2f}", result->title,
                            100 * result->confusion.accuracy(), 100 * result->confusion.balanced_accuracy(),
                            result->seconds);
        const auto& gain = result->plml_gain;
        html += gain ? fmt::format("<td>{}<td>{}", difference_text(*gain), comparison.verdict_words(*gain))
                     : "<td><td>";
    }
    return html + "</table>";
}

std::string interval_figure(const MethodComparison& comparison) {
    double reach = 0.005;
    for (const Outcome* result : comparison.outcomes()) {
        if (result->plml_gain) reach = std::max({reach, -result->plml_gain->low, result->plml_gain->high});
    }
    constexpr int row_height = 30;
    const int axis_y = 14 + row_height * (static_cast<int>(comparison.outcomes().size()) - 1);
    const auto x = [&](double value) { return 450 + 230 * value / reach; };
    std::string svg = fmt::format(
        R"(<svg viewBox="0 0 720 {4}" width="720" role="img" aria-label="PLML's differences with their intervals">)"
        R"(<path d="M450 4V{2}M220 {2}H680" stroke="#5f6772" fill="none"/><g text-anchor="middle"><text x="450" y="{3}">no difference</text>)"
        R"(<text x="220" y="{3}">{0:+.1f} points</text><text x="672" y="{3}">{1:+.1f} points</text></g>)",
        -100 * reach, 100 * reach, axis_y, axis_y + 18, axis_y + 26);
    int y = 22;
    for (const Outcome* result : comparison.outcomes()) {
        if (!result->plml_gain) continue;
        const Difference& difference = *result->plml_gain;
        constexpr std::array colours{"#0072b2", "#d55e00", "#5f6772"};
        svg += fmt::format(
            R"(<text x="0" y="{0}" dy="4">against {1}</text><path d="M{2:.1f} {0}H{3:.1f}" stroke="{5}" stroke-width="3"/><circle cx="{4:.1f}" cy="{0}" r="6" fill="{5}"/>)",
            y, result->title, x(difference.low), x(difference.high), x(difference.estimate),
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

std::string html_report(const Project& project, const MethodComparison& comparison,
                        const std::string& command, std::string_view picture, const Control& control) {
    const Dataset& data = *project.data;
    std::string html = fmt::format(
        "<!DOCTYPE html>\n<html lang=en><meta charset=utf-8><title>{0}: PLML "
        "comparison</title><style>{1}</style>\n"
        "<h1>Do local metrics help on {0}?</h1><p class=verdict>{2}</p>\n",
        html_text(project.source.title), report_style, overall_verdict(comparison));
    html += fmt::format("<p>{} with {}, labelled by {}. Measured on {}.</p>\n", counted(data.size(), "row"),
                        counted(std::ssize(columns_of(data.schema)), "column"),
                        html_text(in_quotes(data.schema.label)), comparison_basis(comparison));
    html += method_table(comparison) + interval_figure(comparison);
    const std::string on_test_rows =
        comparison.score == Score::auc ? "DeLong's" : "Newcombe's, for paired proportions";
    html += fmt::format("\n<p>The intervals are {}. An interval that includes 0 gives no verdict.</p>\n",
                        comparison.options.on_test_rows
                            ? on_test_rows + ", widened where rows come in groups or copies"
                            : "from the corrected resampled t-test");
    if (!picture.empty())
        html +=
            "<h2>The window's view</h2><p>Its score is from the window's own held-out rows, and not from "
            "this comparison.</p><img alt='The data and the model' src='data:image/png;base64," +
            to_base64(picture) + "'>\n";
    // The model is trained on three quarters of the rows if the project holds none out.
    const Snapshot snapshot = trained_snapshot(
        project.test || project.holdout > 0 ? project : with_holdout(project, usual_holdout), control);
    html += class_section(comparison);
    if (can_embed(*snapshot.placed)) html += embedding_section(snapshot, control);
    html += column_section(snapshot, control);
    html += worst_rows_section(comparison, scored_table(for_handing_out(project), comparison.options));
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
    for (const Message& warning : warnings) html += "<p>" + html_text(warning.text) + "</p>\n";
    return html + "<h2>To repeat this</h2><pre>" + html_text(command) +
           "</pre><p>PLML Explorer " PLML_VERSION "</p></html>\n";
}

}  // namespace plml
