#include "ui/kit/glyphs.h"

#include <QPainterPath>
#include <numbers>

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

void choose_pen_and_brush(QPainter& painter, const FigureStyle& style, const Symbol& symbol) {
    const Palette& palette = style.palette;
    const auto edge = [&](const Rgb& colour, double width) {
        painter.setPen(width > 0 ? QPen(to_color(colour), width * style.magnification) : QPen(Qt::NoPen));
    };
    painter.setBrush(to_color(symbol.colour));
    switch (symbol.finish) {
        case Finish::shaded:
            edge(blend(symbol.colour, palette.dark ? palette.paper() : palette.ink(), 0.5F),
                 0.2 * symbol.radius);
            break;
        case Finish::hollow:
            painter.setBrush(to_color(palette.paper(), 0.85));
            edge(symbol.colour, 0.4 * symbol.radius);
            break;
        case Finish::haloed: edge(palette.paper(), symbol.line_width); break;
        case Finish::outlined: edge(palette.ink(), symbol.line_width); break;
        case Finish::open:
            painter.setBrush(Qt::NoBrush);
            painter.setPen(
                to_pen({.colour = symbol.colour, .width = symbol.line_width, .dash = symbol.dash}, style));
    }
}

}  // namespace

Outline outline_of(Shape shape) {
    switch (shape) {
        case Shape::triangle: return {3, 1.42, 1.42};
        case Shape::square: return {4, 1.25, 1.25, 0.5};
        case Shape::inverted_triangle: return {3, 1.42, 1.42, 0.5};
        case Shape::star: return {10, 1.5, 0.72};
        case Shape::pentagon: return {5, 1.15, 1.15};
        case Shape::plus: return {8, 1.55, 0.68};
        case Shape::diamond: return {4, 1, 1};
        case Shape::cross: return {8, std::numbers::sqrt2, 0.3, 1};
        default: return {20, 1, 1};
    }
}

QPen to_pen(const Stroke& stroke, const FigureStyle& style) {
    constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine};
    return {to_color(stroke.colour, stroke.opacity), stroke.width * style.magnification,
            styles.at(static_cast<std::size_t>(stroke.dash)), Qt::RoundCap};
}

void draw_symbol(QPainter& painter, const FigureStyle& style, QPointF at, const Symbol& symbol) {
    choose_pen_and_brush(painter, style, symbol);
    // A hollow symbol's wide edge makes up the rest of its size.
    const double radius = (symbol.finish == Finish::hollow ? 0.88 : 1) * symbol.radius * style.magnification;
    if (symbol.shape == Shape::circle) {
        painter.drawEllipse(at, radius, radius);
    } else if (symbol.shape == Shape::cross) {
        painter.drawLine(at - QPointF(radius, radius), at + QPointF(radius, radius));
        painter.drawLine(at - QPointF(radius, -radius), at + QPointF(radius, -radius));
    } else {
        painter.drawPath(outline_path(outline_of(symbol.shape), radius).translated(at));
    }
}

double symbol_reach(const FigureStyle& style, const Symbol& symbol) {
    return (1.8 * symbol.radius + symbol.line_width + 1) * style.magnification;
}

void draw_heading(QPainter& painter, const FigureStyle& style, const QRectF& area, const QString& title,
                  const QString& caption) {
    QRectF line(area.left(), area.top() + style.magnification, area.width(), 21 * style.magnification);
    const auto write = [&](const QString& text, bool bold, const Rgb& colour) {
        painter.setFont(style.font(bold));
        painter.setPen(to_color(colour));
        const QString fitted = QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, line.width());
        painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, fitted);
        line.setLeft(line.left() + QFontMetricsF(painter.font()).horizontalAdvance(fitted) +
                     12 * style.magnification);
    };
    if (!title.isEmpty()) write(title, true, style.palette.ink());
    write(caption, false, style.palette.muted());
}

QImage to_image(const Raster& raster, QImage::Format format) {
    return {reinterpret_cast<const uchar*>(raster.pixels.data()), raster.width, raster.height, format};
}

QIcon class_icon(const FigureStyle& style, int label) {
    QPixmap picture(48, 48);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    draw_symbol(painter, {style.palette}, {24, 25},
                {shape_of_class(label), style.palette.of_class(label), 14});
    painter.end();
    return picture;
}

}  // namespace plml
