#include "ui/style/glyphs.h"

#include <QPainterPath>
#include <numbers>
#include <utility>

namespace plml {
namespace {

QPainterPath outline_path(const Outline& outline, double radius) {
    QPolygonF polygon;
    for (int i = 0; i < outline.corners; ++i) {
        const double angle = 2 * std::numbers::pi * (i + outline.turn) / outline.corners;
        polygon << radius * (i % 2 == 0 ? outline.outer : outline.inner) *
                       QPointF(std::sin(angle), -std::cos(angle));
    }
    QPainterPath path;
    path.addPolygon(polygon);
    path.closeSubpath();
    return path;
}

void draw_cross(QPainter& painter, const Look& look, QPointF at, double arm) {
    painter.setPen(QPen(to_color(look.palette.wrong()), std::min(0.34 * arm, 1.6 * look.magnification),
                        Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(at - QPointF(arm, arm), at + QPointF(arm, arm));
    painter.drawLine(at - QPointF(arm, -arm), at + QPointF(arm, -arm));
}

/// The part of a segment inside a rectangle, by Liang and Barsky's method.
std::optional<QLineF> clipped(const QLineF& line, const QRectF& bounds) {
    double enter = 0;
    double leave = 1;
    for (const auto& [towards, room] : {std::pair{-line.dx(), line.x1() - bounds.left()},
                                        {line.dx(), bounds.right() - line.x1()},
                                        {-line.dy(), line.y1() - bounds.top()},
                                        {line.dy(), bounds.bottom() - line.y1()}}) {
        if (!std::isfinite(room) || !std::isfinite(towards) || (towards == 0 && room < 0))
            return std::nullopt;
        if (towards < 0) enter = std::max(enter, room / towards);
        if (towards > 0) leave = std::min(leave, room / towards);
    }
    return enter <= leave ? std::optional(QLineF(line.pointAt(enter), line.pointAt(leave))) : std::nullopt;
}

}  // namespace

Outline outline_of(Shape shape) {
    constexpr std::array<Outline, 7> outlines{{{20, 1, 1},
                                               {3, 1.42, 1.42},
                                               {4, 1.25, 1.25, 0.5},
                                               {3, 1.42, 1.42, 0.5},
                                               {10, 1.5, 0.72},
                                               {5, 1.15, 1.15},
                                               {8, 1.55, 0.68}}};
    return outlines.at(static_cast<std::size_t>(shape));
}

void draw_point(QPainter& painter, const Look& look, QPointF at, int label, MarkKind kind, double radius) {
    const Palette& palette = look.palette;
    const double r = radius * look.magnification;
    const Rgb colour = palette.of_class(label);
    if (kind == MarkKind::training) {
        painter.setBrush(to_color(colour));
        painter.setPen(
            QPen(to_color(blend(colour, palette.dark ? palette.paper() : palette.ink(), 0.5F)), 0.2 * r));
    } else {
        painter.setBrush(to_color(palette.paper(), 0.85));
        painter.setPen(QPen(to_color(colour), 0.4 * r));
    }
    painter.drawPath(
        outline_path(outline_of(shape_of_class(label)), kind == MarkKind::training ? r : 0.88 * r)
            .translated(at));
    painter.setBrush(Qt::NoBrush);
    if (kind == MarkKind::error || kind == MarkKind::broken) draw_cross(painter, look, at, 1.15 * r + 0.5);
    if (kind != MarkKind::fixed && kind != MarkKind::broken) return;
    painter.setPen(QPen(to_color(kind == MarkKind::fixed ? palette.right() : palette.wrong()),
                        1.6 * look.magnification));
    painter.drawEllipse(at, 1.7 * r + 1, 1.7 * r + 1);
}

double point_reach(const Look& look, double radius) {
    return (1.8 * radius + 3) * look.magnification;
}

void draw_anchor(QPainter& painter, const Look& look, QPointF at, bool pinned, std::optional<Rgb> fill) {
    const double r = (fill ? 7.5 : 6.2) * look.magnification;
    painter.setBrush(to_color(fill.value_or(look.palette.ink())));
    painter.setPen(QPen(to_color(fill ? look.palette.ink() : look.palette.paper()),
                        (fill ? 1.8 : 1.0) * look.magnification));
    painter.drawPath(outline_path(anchor_outline, r).translated(at));
    if (!pinned) return;
    painter.setPen(Qt::NoPen);
    painter.setBrush(to_color(look.palette.paper()));
    painter.drawEllipse(at, 0.3 * r, 0.3 * r);
}

QPen ellipse_pen(const Look& look, bool capped) {
    return {to_color(look.palette.ink(), 0.85), 1.25 * look.magnification,
            capped ? Qt::DashLine : Qt::SolidLine};
}

QPen edge_pen(const Look& look) {
    return {to_color(look.palette.ink(), 0.3), 0.8 * look.magnification};
}

QPen overlay_pen(const Look& look, Pen pen, double weight) {
    const Palette& palette = look.palette;
    const auto make = [&](const Rgb& colour, double width, Qt::PenStyle style = Qt::SolidLine,
                          double opacity = 1) {
        return QPen(to_color(colour, opacity), width * look.magnification, style, Qt::RoundCap);
    };
    switch (pen) {
        case Pen::weight: return make(palette.ink(), 0.8 + 9 * weight, Qt::SolidLine, 0.3);
        case Pen::euclidean: return make(palette.ink(), 1.6, Qt::DotLine);
        case Pen::target: return make(palette.right(), 1.8);
        case Pen::impostor: return make(palette.muted(), 1.6);
        case Pen::violated: return make(palette.wrong(), 2);
        case Pen::margin: return make(palette.wrong(), 1.5, Qt::DashLine);
        case Pen::selected: return make(palette.ink(), 2);
        default: return make(palette.highlight(), 2.2);
    }
}

void draw_ring(QPainter& painter, const Look& look, QPointF at, Pen pen) {
    const double radius = (pen == Pen::euclidean ? 11 : 7.5) * look.magnification;
    painter.setPen(overlay_pen(look, pen));
    painter.setBrush(Qt::NoBrush);
    if (pen != Pen::probe) {
        painter.drawEllipse(at, radius, radius);
        return;
    }
    painter.setPen(QPen(to_color(look.palette.paper()), 1.5 * look.magnification));
    painter.setBrush(to_color(look.palette.highlight()));
    painter.drawEllipse(at, 0.62 * radius, 0.62 * radius);
}

void draw_polyline_within(QPainter& painter, const Matrix& pixels, const QRectF& bounds) {
    QPolygonF run;
    for (Index i = 0; i + 1 < pixels.rows(); ++i) {
        const auto part = clipped({pixels(i, 0), pixels(i, 1), pixels(i + 1, 0), pixels(i + 1, 1)}, bounds);
        if (!part) continue;
        if (!run.empty() && run.back() != part->p1()) painter.drawPolyline(std::exchange(run, {}));
        if (run.empty()) run << part->p1();
        run << part->p2();
    }
    painter.drawPolyline(run);
}

void draw_overlay(QPainter& painter, const Look& look, const Overlay& overlay,
                  const std::function<Matrix(const Matrix&)>& to_pixels, const QRectF& bounds) {
    for (const Overlay::Line& line : overlay.lines) {
        painter.setPen(overlay_pen(look, line.pen, line.weight));
        draw_polyline_within(painter, to_pixels(line.points), bounds);
    }
    for (const Overlay::Ring& ring : overlay.rings) {
        const Matrix at = to_pixels(ring.at);
        if (at.allFinite() && bounds.contains(at(0, 0), at(0, 1)))
            draw_ring(painter, look, {at(0, 0), at(0, 1)}, ring.pen);
    }
}

void draw_heading(QPainter& painter, const Look& look, const QRectF& area, const QString& title,
                  const QString& caption) {
    QRectF line(area.left(), area.top() + look.magnification, area.width(), 21 * look.magnification);
    const auto write = [&](const QString& text, bool bold, const Rgb& colour) {
        painter.setFont(look.font(bold));
        painter.setPen(to_color(colour));
        const QString fitted = QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, line.width());
        painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, fitted);
        line.setLeft(line.left() + QFontMetricsF(painter.font()).horizontalAdvance(fitted) +
                     12 * look.magnification);
    };
    if (!title.isEmpty()) write(title, true, look.palette.ink());
    write(caption, false, look.palette.muted());
}

QIcon class_icon(const Look& look, int label) {
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    draw_point(painter, {look.palette}, {24, 25}, label, MarkKind::training, 14);
    painter.end();
    return picture;
}

}  // namespace plml
