#include "ui/volume/volume_overlay.h"

#include "core/scene/projection.h"
#include "ui/tools/view_widget.h"

#include <QPainterPath>

namespace plml {
namespace {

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

void label_axis(QPainter& painter, const VolumeAxis& axis, const QRectF& bounds, const FigureStyle& style) {
    const QPointF outward = to_qt(axis.outward);
    const double unit = style.magnification;
    double reach = 0;
    painter.setFont(FigureStyle{style.palette, 0.92 * unit}.font());
    painter.setPen(to_color(style.palette.muted()));
    for (const auto& [pixel, text] : axis.ticks) {
        const QPointF at = to_qt(pixel);
        painter.drawLine(at, at + 5 * unit * outward);
        reach = std::max(reach, write_beside(painter, at + 7 * unit * outward, outward, to_qt(text), bounds));
    }
    painter.setFont(style.font());
    painter.setPen(to_color(style.palette.ink()));
    // The name runs along its edge.
    const QPointF centre = to_qt(axis.middle) + (reach + 18 * unit) * outward;
    painter.save();
    painter.translate(centre);
    painter.rotate(qRadiansToDegrees(axis.angle));
    painter.drawText(QRectF(-400, -20, 800, 40), Qt::AlignCenter | Qt::TextSingleLine, to_qt(axis.name));
    painter.restore();
}

}  // namespace

void paint_over_volume(QPainter& painter, const VolumeScene& scene, const Drawing& overlay,
                       const QString& title, const Camera& camera, QSizeF size, const FigureStyle& style) {
    const QRectF bounds(QPointF(), size);
    const Perspective perspective(camera, size.width(), size.height());
    const PixelFrame frame{[&](const Matrix& places) { return perspective.pixels_of(places); }, bounds};
    painter.setRenderHint(QPainter::Antialiasing);
    for (const VolumeAxis& axis : volume_axes(*scene.projection, perspective, style.magnification))
        label_axis(painter, axis, bounds, style);
    paint_marks(painter, style, marks_in_front(scene), frame);
    paint_marks(painter, style, overlay, frame);
    draw_heading(painter, style, bounds.adjusted(12, 0, -4, 0), title, to_qt(scene.projection->caption()));
}

void paint_plane_handles(QPainter& painter, const PlaneHandles& handles, const FigureStyle& style) {
    const double unit = style.magnification;
    const QColor colour = to_color(style.palette.highlight());
    painter.setPen(QPen(colour, 2 * unit));
    painter.drawLine(to_qt(handles.slide), to_qt(handles.tilt));
    painter.setBrush(to_color(style.palette.paper()));
    painter.drawEllipse(to_qt(handles.tilt), 6 * unit, 6 * unit);
    painter.setBrush(colour);
    painter.drawRect(QRectF(to_qt(handles.slide) - unit * QPointF(5, 5), unit * QSizeF(10, 10)));
    QPainterPath names;
    names.addText(to_qt(handles.slide) + unit * QPointF(10, 4), style.font(true), "slide");
    names.addText(to_qt(handles.tilt) + unit * QPointF(10, 4), style.font(true), "tilt");
    painter.strokePath(
        names, QPen(to_color(style.palette.paper()), 5 * unit, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(names, colour);
}

}  // namespace plml
