#include "core/io/export/report_sections.h"

#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/evaluate/curves.h"
#include "core/inspect/column_importance.h"
#include "core/inspect/feature_shares.h"
#include "core/scene/island_names.h"
#include "core/scene/view_projection.h"

#include <fmt/format.h>

#include <QString>

namespace plml {

namespace {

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
    constexpr std::size_t most_columns = 40;
    const Classifier& classifier = snapshot.fit()->classifier;
    const Matrix anchor_weights = classifier.model().weights->colwise().mean();
    const std::vector<Column> all = columns_of(snapshot.placed->schema);
    const Vector shares = sums_by_column(
        all, product(anchor_weights, feature_shares(classifier, *snapshot.project.data, control)));
    const std::vector<int> tried = largest_entries(shares, most_columns);
    const auto unseen = scored_rows(snapshot.project);
    const Vector losses = unseen->size() > 0
                              ? permutation_importance(classifier, *unseen, gather(all, tried), control)
                              : Vector();
    if (losses.size() == 0 || losses.hasNaN())
        return "<h2>The columns that count</h2><p>Too few rows can be held out to rank them.</p>\n";
    std::string html = fmt::format(
        "<h2>The columns that count</h2><p>Each column was shuffled among {}, which {} never saw: it was "
        "trained on {}. The more the mean area "
        "under the ROC curve falls, the more the model needs that column. Columns that say the same stand in "
        "for each other.{}</p>"
        "<table><tr><th>Column<th>Share of the distance<th>Area lost<th>",
        counted(std::min<Index>(unseen->size(), 1000), "row"), classifier.model().title(),
        counted(snapshot.placed->training_rows, "row"),
        tried.size() < all.size()
            ? fmt::format(" Only the {} with the largest share of the distance were tried.", tried.size())
            : "");
    for (const int j : largest_entries(losses, most_columns)) {
        html += fmt::format(
            R"(<tr><td>{}{}<td>{:.3f}<td><div style="background: #0072b2; height: 10px; width: {:.0f}px"></div>)",
            html_text(all[tried[j]].name), share_cell(shares[tried[j]]), losses[j],
            240 * std::max(losses[j], 0.0) / std::max(losses.maxCoeff(), 0.01));
    }
    return html + "</table>\n";
}

}  // namespace

std::string html_text(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text)).toHtmlEscaped().toStdString();
}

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

std::string model_sections(const Project& project, const Control& control) {
    const Snapshot snapshot = trained_snapshot(
        project.test || project.holdout > 0 ? project : with_holdout(project, usual_holdout), control);
    return (can_embed(*snapshot.placed) ? embedding_section(snapshot, control) : "") +
           column_section(snapshot, control);
}

}  // namespace plml
