#include "ui/inspect/margin_texts.h"

#include "ui/kit/rich_text.h"
#include "ui/kit/texts.h"

namespace plml {

namespace {

QString numbers_row(const QStringList& cells) {
    return table_row(cells, "align='right'");
}

/// A row for each impostor and a column for each target, with the margin of their triplet.
QString margins(const PointTriplets& triplets, const Palette& palette) {
    const auto targets =
        std::span(triplets.targets).first(std::min<std::size_t>(triplets.targets.size(), 10));
    QStringList heading{coloured("d² of targets:", palette.right())};
    for (const auto& target : targets)
        heading << coloured(QString::number(target.squared_distance, 'f', 2), palette.right());
    QString table = numbers_row(heading);
    for (const auto& impostor : triplets.impostors) {
        QStringList cells{
            coloured("impostor " + short_number(impostor.squared_distance, 2), palette.muted())};
        for (const auto& target : targets) {
            const QString margin =
                QString::number(impostor.squared_distance - target.squared_distance, 'f', 2);
            cells << (PointTriplets::violates(target, impostor)
                          ? coloured("<b>" + margin + "</b>", palette.wrong())
                          : margin);
        }
        table += numbers_row(cells);
    }
    return QString("<b>Triplets</b><br>%1 of its %2 triplets are violated.<table cellspacing='6'>%3</table>")
               .arg(triplets.violated_triplets())
               .arg(triplets.targets.size() * triplets.impostors.size())
               .arg(table) +
           "Each cell is how much farther the impostor is than the target. It should be 1 or more.";
}

}  // namespace

QString triplets_html(const SceneInput& input, Index row) {
    const std::optional<PointTriplets> triplets = triplets_of_row(*input.fit, *input.placed, row);
    return triplets ? margins(*triplets, input.palette) : QString();
}

QString pair_html(const SceneInput& input, Index first, Index second) {
    const PlacedRows& placed = *input.placed;
    const auto way = [&](Index from, Index to) {
        return numbers_row({"From " + row_title(placed.ids[from]).toLower(),
                            "<b>" +
                                short_number(local_distance(input.fit->classifier, placed.points.row(from),
                                                            placed.points.row(to))) +
                                "</b>"});
    };
    return "<b>Distance between the two</b><table cellspacing='4'>" + way(first, second) +
           way(second, first) +
           numbers_row(
               {"Euclidean", short_number((placed.points.row(first) - placed.points.row(second)).norm())}) +
           "</table>Each point measures with its own metric, so the two ways can differ.";
}

}  // namespace plml
