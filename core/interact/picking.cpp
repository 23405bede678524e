#include "core/interact/picking.h"

#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/scene/row_colours.h"
#include "core/scene/shown_rows.h"
#include "core/texts/html.h"

#include <fmt/format.h>

namespace plml {

namespace {

class NearestMark {
public:
    explicit NearestMark(const PointerEvent& pointer) : pointer_(pointer) {}

    /// True if this is the best so far. Among marks right under the pointer, the nearest to the eye wins.
    bool offer(const Matrix& pixels, Index row, double head_start) {
        const double distance = (pixel_in(pixels, row) - pointer_.at).norm();
        const std::pair rank(pixels.cols() > 2 ? std::max(distance - head_start, 2.0) : distance - head_start,
                             pixels.cols() > 2 ? pixels(row, 2) : 0);
        if (!(distance <= pointer_.reach) || !(rank < best_)) return false;
        best_ = rank;
        return true;
    }

private:
    const PointerEvent& pointer_;
    std::pair<double, double> best_{HUGE_VAL, 0};
};

std::string describe_row(const SceneInput& input, Index row) {
    const PlacedRows& placed = *input.placed;
    std::vector<std::string> lines{row_html(placed, row) + ": " +
                                   user_html(placed.schema.classes[placed.labels[row]])};
    if (const auto answer = input.fit ? input.fit->answer_for(row) : std::nullopt)
        lines.push_back(
            (row < placed.training_rows ? "Left out, classified as " : "Held out, classified as ") +
            user_html(placed.schema.classes[*answer]));
    if (input.view.image) return joined(lines, "<br>");
    constexpr std::size_t most_values = 8;
    const std::vector<Column> columns = columns_of(placed.schema);
    for (const Column& column : std::span(columns).first(std::min(columns.size(), most_values)))
        lines.push_back(user_html(column.name) + " = " +
                        user_html(column.cell_text(placed.schema, placed.values(row))));
    if (columns.size() > most_values)
        lines.push_back("and " + counted(std::ssize(columns) - Index{most_values}, "more column"));
    return joined(lines, "<br>");
}

}  // namespace

Pick pick_at(const PointerEvent& pointer, const SceneInput& input, const Projection& projection,
             const std::function<Matrix(const Matrix&)>& to_pixels) {
    Pick pick;
    NearestMark nearest(pointer);
    const Matrix points = to_pixels(places_of(projection, *input.placed));
    const std::vector<PointMark> marks = point_marks(input);
    for (const PointMark& mark : marks) {
        // Flagged points are drawn over the others, and held-out points over training points.
        const double head_start = mark.kind == MarkKind::held_out ? 0.5 : 0;
        if (nearest.offer(points, mark.row, mark.is_flagged() ? pointer.reach / 2 : head_start))
            pick = {.row = mark.row};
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
        if (nearest.offer(anchors, l, pointer.reach / 2 + 0.5)) pick = {.anchor = l};
    }
    return pick;
}

Pick pick_at(const PointerEvent& pointer, const SceneInput& input, const MapGeometry& map) {
    const Projection& projection = map.projection();
    const auto to_pixels = [&map](const Matrix& places) { return map.pixels_of_places(places); };
    if (!shows_pictures(input, map)) return pick_at(pointer, input, projection, to_pixels);
    const auto covers = [&](const Vector& pixel) {
        return std::max(std::abs(pixel[0] - pointer.at.x()), std::abs(pixel[1] - pointer.at.y())) <=
               thumbnail_pixels / 2;
    };
    const Matrix anchors =
        shows_anchors(input) ? to_pixels(projection.anchor_places(input.fit->model().anchors)) : Matrix();
    for (Index l = anchors.rows() - 1; l >= 0; --l) {
        if (covers(anchors.row(l))) return {.anchor = l};
    }
    Pick pick = pick_at(pointer, input, projection, to_pixels);
    const Matrix points = to_pixels(places_of(projection, *input.placed));
    for (const PointMark& mark : pictured_rows(input, map)) {
        const bool flagged_over_it = pick.row && input.is_misclassified(*pick.row);
        if (covers(points.row(mark.row)) && !flagged_over_it) pick = {.row = mark.row};
    }
    return pick;
}

void apply_pick(const Pick& pick, const PlacedRows& placed, const PointerEvent& pointer, Session& session) {
    const bool extend = pointer.shift || pointer.control;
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

std::string describe(const SceneInput& input, const Pick& pick) {
    if (!pick.anchor && !pick.row) return {};
    const PlacedRows& placed = *input.placed;
    std::string html = pick.row ? describe_row(input, *pick.row)
                                : fmt::format("Anchor {}<br>Click to see how far its weight reaches.",
                                              pick.anchor.value_or(0) + 1);
    if (pick.stack.size() > 1)
        html += fmt::format("<br><i>{} rows lie on this spot. Each click selects the next.</i>",
                            pick.stack.size());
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
