#include "ui/tools/paint_tools.h"

#include "core/project/edits.h"

#include <QLineF>
#include <algorithm>
#include <numbers>
#include <utility>

namespace plml {

bool is_paintable(const Project& project, const ViewState& view) {
    return project.data->dimensions() == (view.three_d && project.data->dimensions() == 3 ? 3 : 2) &&
           project.settings.pca == 0 && project.settings.scale != Scaling::unit;
}

bool PaintTool::can_edit(const Pointer& pointer) const {
    const ModelSpace& space = pointer.snapshot.placed->space;
    return is_paintable(frame().project, frame().view) &&
           space.fill.size() == frame().project.data->dimensions() &&
           space.dimensions() == space.fill.size() && space.keeps_columns();
}

Token PaintTool::press(const Pointer& pointer) {
    if (!can_edit(pointer)) return nullptr;
    Token gesture = begin_edit(pointer);
    last_ = pointer.at;
    apply(pointer, pointer.at, true);
    return gesture;
}

void PaintTool::drag(const Pointer& pointer) {
    if (can_edit(pointer)) apply(pointer, std::exchange(last_, pointer.at), false);
}

int PaintTool::label() const {
    return std::min(brush_.label, static_cast<int>(frame().project.data->schema.classes.size()) - 1);
}

Rows PaintTool::rows_near(const Pointer& pointer, QPointF from, double distance) const {
    const Project& project = frame().project;
    const ViewState& view = frame().view;
    const auto is_visible = [&](int row) {
        return ((*project.held_out)[row] ? view.layers.has(Layer::held_out)
                                         : view.layers.has(Layer::points)) &&
               std::ranges::count(view.hidden_classes, project.data->labels[row]) == 0 &&
               !std::ranges::binary_search(view.hidden_rows, project.data->row_numbers[row]);
    };
    const Matrix points = pointer.snapshot.placed->space.without_limits().to_model(project.data->values);
    const Matrix pixels = pointer.geometry.pixels_of(points);
    // On a plane through 3D data, those that lie near it.
    const Vector opacities = pointer.geometry.projection().opacities(points);
    const QPointF along = pointer.at - from;
    const double squared_length = std::max(QPointF::dotProduct(along, along), 1e-9);
    std::vector<std::pair<double, int>> near;
    for (int row = 0; row < pixels.rows(); ++row) {
        const QPointF offset = QPointF(pixels(row, 0), pixels(row, 1)) - from;
        const double away =
            QLineF(offset, along * std::clamp(QPointF::dotProduct(offset, along) / squared_length, 0.0, 1.0))
                .length();
        if (away <= distance && opacities[row] > 0.5 && is_visible(row)) near.emplace_back(away, row);
    }
    std::ranges::sort(near);
    Rows rows(near.size());
    std::ranges::transform(near, rows.begin(), &std::pair<double, int>::second);
    return rows;
}

void SprayTool::apply(const Pointer& pointer, QPointF from, bool starting) {
    // Points come by the length of the stroke, so its speed does not matter.
    const double length = QLineF(from, pointer.at).length();
    owed_ = starting ? 3 : owed_ + length / 9;
    if (brush().sparse) {
        // Uneven gaps, as real samples have.
        constexpr double mean_gap = 30;
        owed_ = starting ? 1 : 0;
        const auto gap = [this] { return -mean_gap * std::log(random_.uniform()); };
        double along = gap();
        while (along < length) {
            ++owed_;
            along += gap();
        }
    }
    Matrix pixels(static_cast<Index>(owed_), 2);
    if (pixels.rows() == 0) return;
    owed_ -= static_cast<double>(pixels.rows());
    for (auto pixel : pixels.rowwise()) {
        const double angle = random_.uniform(0, 2 * std::numbers::pi);
        const double away = radius() * std::pow(random_.uniform(), 0.7);
        const QPointF at = QLineF(from, pointer.at).pointAt(random_.uniform()) +
                           away * QPointF(std::cos(angle), std::sin(angle));
        pixel << at.x(), at.y();
    }
    const Matrix values = pointer.snapshot.placed->space.to_data(pointer.geometry.points_at(pixels));
    session().edit("Paint", with_points_sprayed, values, label());
}

void PointTool::apply(const Pointer& pointer, QPointF /*from*/, bool starting) {
    if (starting) session().edit("Add a point", with_points_added, pointer.values(), label());
}

void MoveTool::apply(const Pointer& pointer, QPointF from, bool starting) {
    const std::vector<int>& numbers = frame().project.data->row_numbers;
    if (starting) {
        const Rows rows = rows_near(pointer, from, 10);
        held_ = rows.empty() ? std::nullopt : std::optional(numbers[rows.front()]);
    } else if (const auto row = std::ranges::find(numbers, held_.value_or(0));
               held_ && row != numbers.end()) {
        session().edit("Move a point", with_row_moved, static_cast<int>(row - numbers.begin()),
                       pointer.values());
    }
}

void EraseTool::apply(const Pointer& pointer, QPointF from, bool /*starting*/) {
    session().edit("Erase", without_rows, rows_near(pointer, from, radius()));
}

void RelabelTool::apply(const Pointer& pointer, QPointF from, bool /*starting*/) {
    session().edit("Relabel", with_rows_relabelled, rows_near(pointer, from, radius()), label());
}

}  // namespace plml
