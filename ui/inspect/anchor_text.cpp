#include "ui/inspect/anchor_text.h"

#include "core/data/columns.h"
#include "core/inspect/explanation.h"
#include "core/scene/row_colours.h"
#include "ui/kit/rich_text.h"

namespace plml {

namespace {

/// The largest shares, each with its name, a bar and a percentage.
QString share_table(const Vector& shares, const std::function<QString(int)>& name,
                    const std::function<Rgb(int)>& colour) {
    constexpr std::size_t most = 6;
    constexpr double longest_bar = 56;
    QString rows;
    for (const int i : largest_entries(shares, most)) {
        if (shares[i] < 0.005) break;
        rows += table_row({name(i), bar_html(longest_bar * shares[i] / shares.maxCoeff(), colour(i)),
                           QString::number(100 * shares[i], 'f', 0) + "%"},
                          "style='white-space:pre'");
    }
    return "<table cellspacing='3'>" + rows + "</table>";
}

}  // namespace

QString anchor_html(const SceneInput& input, Index anchor, const Vector& shares) {
    const Model& model = input.fit->model();
    const TrainingSet& set = *model.training_set;
    const PlacedRows& placed = *input.placed;
    const Palette& palette = input.palette;
    const AnchorSummary summary = summarise_anchor(model, anchor);
    const int typical = summary.typical_point;
    const QString html =
        QString("<b>Anchor %1</b><br>Its typical row is ").arg(anchor + 1) +
        row_link(set.row_numbers[typical]) + ", " +
        class_html(placed.schema, set.labels()[typical], palette) + "<p><b>Its weight, by class</b></p>" +
        share_table(
            summary.class_shares, [&](int label) { return class_html(placed.schema, label, palette, 14); },
            [&](int label) { return palette.of_class(label); });
    const QString key = "<small>" +
                        coloured(
                            "What counts is a column's share of the distance here, when every column moves "
                            "by its own standard deviation.",
                            palette.muted()) +
                        "</small>";
    if (const auto& shape = input.view.image) {
        const RowPictures pictures(*placed.training_table, *shape);
        const auto drawn = [&](const Vector& values) {
            return picture_html(pictures.of(values, palette.ink(), palette.paper()), 64);
        };
        return html + "<p></p><table cellspacing='4'>" + table_row({"Anchor", "Typical", "Counts"}) +
               table_row({drawn(set.space.to_data(model.anchors.row(anchor))),
                          drawn(placed.training_table->values.row(set.rows[typical])),
                          picture_html(pictures.heat(shares, shares.maxCoeff(), palette), 64)}) +
               "</table>" + key;
    }
    const std::vector<Column> columns = columns_of(placed.schema);
    return html + "<p><b>The columns that count here</b></p>" +
           share_table(
               sums_by_column(columns, shares), [&](int j) { return user_html(columns[j].name, 16); },
               [&](int) { return palette.highlight(); }) +
           key;
}

}  // namespace plml
