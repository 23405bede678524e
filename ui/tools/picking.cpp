#include "ui/tools/picking.h"

#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/scene/row_colours.h"
#include "ui/kit/texts.h"
#include "ui/kit/theme.h"

#include <QStringList>

namespace plml {
namespace {

constexpr double reach_in_pixels = 9;

class NearestMark {
public:
    explicit NearestMark(QPointF at) : at_(at) {}

    /// True if this is the best so far. Among marks right under the pointer, the nearest to the eye wins.
    bool offer(const Matrix& pixels, Index row, double head_start) {
        const double distance = std::hypot(pixels(row, 0) - at_.x(), pixels(row, 1) - at_.y());
        const std::pair rank(pixels.cols() > 2 ? std::max(distance - head_start, 2.0) : distance - head_start,
                             pixels.cols() > 2 ? pixels(row, 2) : 0);
        if (!(distance <= reach_in_pixels) || !(rank < best_)) return false;
        best_ = rank;
        return true;
    }

private:
    QPointF at_;
    std::pair<double, double> best_{reach_in_pixels + 1, 0};
};

QString describe_row(const SceneInput& input, Index row) {
    const PlacedRows& placed = *input.placed;
    QStringList lines{row_html(placed, row) + ": " + user_html(placed.schema.classes[placed.labels[row]])};
    if (const auto answer = input.fit ? input.fit->answer_for(row) : std::nullopt)
        lines << (row < placed.training_rows ? "Left out, classified as " : "Held out, classified as ") +
                     user_html(placed.schema.classes[*answer]);
    if (input.view.image) return lines.join("<br>");
    constexpr std::size_t most_values = 8;
    const std::vector<Column> columns = columns_of(placed.schema);
    for (const Column& column : std::span(columns).first(std::min(columns.size(), most_values)))
        lines << user_html(column.name) + " = " +
                     user_html(column.cell_text(placed.schema, placed.values(row)));
    if (columns.size() > most_values)
        lines << "and " + to_qt(counted(std::ssize(columns) - Index{most_values}, "more column"));
    return lines.join("<br>");
}

}  // namespace

Pick pick_at(QPointF at, const SceneInput& input, const Projection& projection,
             const std::function<Matrix(const Matrix&)>& to_pixels) {
    Pick pick;
    NearestMark nearest(at);
    const Matrix points = to_pixels(places_of(projection, *input.placed));
    const std::vector<PointMark> marks = point_marks(input);
    for (const PointMark& mark : marks) {
        // Flagged points are drawn over the others, and held-out points over training points.
        const double head_start = mark.kind == MarkKind::held_out ? 0.5 : 0;
        if (nearest.offer(points, mark.row, mark.is_flagged() ? 2.5 : head_start)) pick = {.row = mark.row};
    }
    for (const PointMark& mark : marks) {
        if (pick.row && (points.row(mark.row) - points.row(*pick.row)).head(2).norm() < 1)
            pick.stack.push_back(mark.row);
    }
    std::ranges::sort(pick.stack);
    if (!shows_anchors(input)) return pick;
    // Anchors are larger than points, and drawn over them.
    const Matrix anchors = to_pixels(projection.anchor_places(input.fit->model().anchors));
    for (Index l = 0; l < anchors.rows(); ++l) {
        if (nearest.offer(anchors, l, 3)) pick = {.anchor = l};
    }
    return pick;
}

Pick pick_at(QPointF at, const SceneInput& input, const MapGeometry& map) {
    const Projection& projection = map.projection();
    const auto to_pixels = [&map](const Matrix& places) { return map.pixels_of_places(places); };
    if (!shows_pictures(input, map)) return pick_at(at, input, projection, to_pixels);
    const auto covers = [&](const Vector& pixel) {
        return std::max(std::abs(pixel[0] - at.x()), std::abs(pixel[1] - at.y())) <= thumbnail_pixels / 2;
    };
    const Matrix anchors =
        shows_anchors(input) ? to_pixels(projection.anchor_places(input.fit->model().anchors)) : Matrix();
    for (Index l = anchors.rows() - 1; l >= 0; --l) {
        if (covers(anchors.row(l))) return {.anchor = l};
    }
    Pick pick = pick_at(at, input, projection, to_pixels);
    const Matrix points = to_pixels(places_of(projection, *input.placed));
    for (const PointMark& mark : pictured_rows(input, map)) {
        const bool flagged_over_it = pick.row && input.is_misclassified(*pick.row);
        if (covers(points.row(mark.row)) && !flagged_over_it) pick = {.row = mark.row};
    }
    return pick;
}

void apply_pick(const Pick& pick, const PlacedRows& placed, Qt::KeyboardModifiers modifiers,
                QtSession& session) {
    const bool extend = modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    if (pick.anchor) {
        session.send(&ViewState::click_anchor, static_cast<int>(*pick.anchor));
    } else if (pick.row) {
        const std::vector<int>& selection = session.frame().view.selection;
        const auto is_selected = [&](Index row) { return selection == std::vector{placed.ids[row]}; };
        auto row = std::ranges::find_if(pick.stack, is_selected);
        const bool steps = !extend && row != pick.stack.end();
        if (steps && ++row == pick.stack.end()) row = pick.stack.begin();
        session.send(&ViewState::click_row, placed.ids[steps ? *row : *pick.row], extend);
    } else {
        session.send(&ViewState::click_nothing, extend);
    }
}

QString describe(const SceneInput& input, const Pick& pick) {
    if (!pick.anchor && !pick.row) return {};
    const PlacedRows& placed = *input.placed;
    QString html =
        pick.row ? describe_row(input, *pick.row)
                 : QString("Anchor %1<br>Click to see how far its weight reaches.").arg(*pick.anchor + 1);
    if (pick.stack.size() > 1)
        html += QString("<br><i>%1 rows lie on this spot. Each click selects the next.</i>")
                    .arg(pick.stack.size());
    if (const auto& shape = input.view.image) {
        const Vector values =
            pick.row ? Vector(placed.values(*pick.row))
                     : Vector(placed.space.to_data(input.fit->model().anchors.row(*pick.anchor)));
        const Raster picture = RowPictures(*placed.training_table, *shape)
                                   .of(values, input.palette.ink(), input.palette.paper());
        html += "<br>" + picture_html(picture, 96);
    }
    return "<p style='white-space:pre'>" + html + "</p>";
}

}  // namespace plml
