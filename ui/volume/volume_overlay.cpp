#include "ui/volume/volume_overlay.h"

#include "core/scene/projection.h"

#include <QPainterPath>
#include <numbers>

namespace plml {
namespace {

QPointF point_in(const Matrix& pixels, Index row) {
    return {pixels(row, 0), pixels(row, 1)};
}

/// Writes `text` so that it just clears `at` in the direction `outward`, and returns how far that reaches.
double write_beside(QPainter& painter, QPointF at, QPointF outward, const QString& text,
                    const QRectF& bounds) {
    QRectF box(QPointF(), QFontMetricsF(painter.font()).size(Qt::TextSingleLine, text));
    const double half = (std::abs(outward.x()) * box.width() + std::abs(outward.y()) * box.height()) / 2;
    box.moveCenter(at + half * outward);
    if (!box.intersects(bounds)) return 2 * half;
    box.moveLeft(std::max(bounds.left() + 2, std::min(box.left(), bounds.right() - box.width() - 2)));
    box.moveTop(std::min(box.top(), bounds.bottom() - box.height()));
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine | Qt::TextDontClip, text);
    return 2 * half;
}

void label_axis(QPainter& painter, const Projection& projection, int axis, const Perspective& perspective,
                const QRectF& bounds, const FigureStyle& style) {
    const std::vector<Interval> box = view_box(projection);
    const Matrix corners = box_corners(box);
    const Matrix pixels = perspective.pixels_of(corners);
    if (!pixels.allFinite()) return;
    const int bit = 1 << axis;

    const QLineF middle((point_in(pixels, 0) + point_in(pixels, 7 - bit)) / 2,
                        (point_in(pixels, bit) + point_in(pixels, 7)) / 2);
    if (middle.length() < 45 * style.magnification) return;
    // Of the four edges along this axis, the one farthest down or to the left has free space beside it.
    QPointF outward = QPointF(-middle.dy(), middle.dx()) / middle.length();
    if (std::abs(outward.y()) > 0.25 ? outward.y() < 0 : outward.x() > 0) outward = -outward;
    int edge = 0;
    const auto outness = [&](int from) {
        return QPointF::dotProduct(point_in(pixels, from) + point_in(pixels, from | bit), outward);
    };
    for (int from = 0; from < 8; ++from)
        edge = (from & bit) == 0 && outness(from) > outness(edge) ? from : edge;

    const Axis& scale = projection.axes()[axis];
    const auto place = [&](double coordinate) {
        Vector point = corners.row(edge);
        point[axis] = coordinate;
        return point_in(perspective.pixels_of(point), 0);
    };
    const double unit = style.magnification;
    double reach = 0;
    painter.setFont(FigureStyle{style.palette, 0.92 * unit}.font());
    painter.setPen(to_color(style.palette.muted()));
    for (const auto& [value, text] :
         axis_ticks(scale.value(box[axis].low), scale.value(box[axis].high),
                    std::clamp(middle.length() / (75 * unit), 2.0, 8.0), scale.bend)) {
        const QPointF at = place(scale.coordinate(value));
        painter.drawLine(at, at + 5 * unit * outward);
        reach = std::max(reach, write_beside(painter, at + 7 * unit * outward, outward, to_qt(text), bounds));
    }
    painter.setFont(style.font());
    painter.setPen(to_color(style.palette.ink()));
    // The name runs along its edge.
    const QPointF centre = place((box[axis].low + box[axis].high) / 2) + (reach + 18 * unit) * outward;
    painter.save();
    painter.translate(centre);
    painter.rotate(qRadiansToDegrees(std::abs(outward.y()) < 0.1 ? -std::numbers::pi / 2
                                                                 : std::atan(middle.dy() / middle.dx())));
    painter.drawText(QRectF(-400, -20, 800, 40), Qt::AlignCenter | Qt::TextSingleLine, to_qt(scale.name));
    painter.restore();
}

}  // namespace

void paint_over_volume(QPainter& painter, const VolumeScene& scene, const Drawing& overlay,
                       const QString& title, const Camera& camera, QSizeF size, const FigureStyle& style) {
    const QRectF bounds(QPointF(), size);
    const Perspective perspective(camera, size.width(), size.height());
    const PixelFrame frame{[&](const Matrix& places) { return perspective.pixels_of(places); }, bounds};
    painter.setRenderHint(QPainter::Antialiasing);
    for (int axis = 0; axis < 3 && scene.projection->axes()[axis].ticked; ++axis)
        label_axis(painter, *scene.projection, axis, perspective, bounds, style);
    // Each one is drawn as a shape, in every frame.
    constexpr Index most_flagged = 6000;
    const auto flagged =
        std::ranges::equal_range(scene.marks->markers, Level::flagged_points, {}, &Marker::level);
    paint_marks(painter, style,
                {.markers = {flagged.begin(), flagged.begin() + std::min(std::ssize(flagged), most_flagged)},
                 .labels = scene.marks->labels},
                frame);
    paint_marks(painter, style, overlay, frame);
    draw_heading(painter, style, bounds.adjusted(12, 0, -4, 0), title, to_qt(scene.projection->caption()));
}

PlaneHandles plane_handles(const Plane& plane, const Projection& projection, const Perspective& perspective) {
    const Matrix corners = box_corners(view_box(projection));
    Matrix ends(2, 3);
    ends.row(0) = ends.row(1) = Vector::Map(plane.origin.data(), 3);
    ends.row(1) +=
        0.2 * (corners.row(7) - corners.row(0)).norm() * Vector::Map(plane.normal.data(), 3).normalized();
    const Matrix pixels = perspective.pixels_of(ends);
    return pixels.allFinite() ? PlaneHandles{point_in(pixels, 0), point_in(pixels, 1)}
                              : PlaneHandles{{-99, -99}, {-99, -99}};
}

void paint_plane_handles(QPainter& painter, const PlaneHandles& handles, const FigureStyle& style) {
    const double unit = style.magnification;
    const QColor colour = to_color(style.palette.highlight());
    painter.setPen(QPen(colour, 2 * unit));
    painter.drawLine(handles.slide, handles.tilt);
    painter.setBrush(to_color(style.palette.paper()));
    painter.drawEllipse(handles.tilt, 6 * unit, 6 * unit);
    painter.setBrush(colour);
    painter.drawRect(QRectF(handles.slide - unit * QPointF(5, 5), unit * QSizeF(10, 10)));
    QPainterPath names;
    names.addText(handles.slide + unit * QPointF(10, 4), style.font(true), "slide");
    names.addText(handles.tilt + unit * QPointF(10, 4), style.font(true), "tilt");
    painter.strokePath(
        names, QPen(to_color(style.palette.paper()), 5 * unit, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(names, colour);
}

}  // namespace plml
