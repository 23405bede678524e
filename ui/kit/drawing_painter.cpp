#include "ui/kit/drawing_painter.h"

#include <QPainterPath>
#include <map>
#include <optional>
#include <utility>

namespace plml {
namespace {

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

/// Cuts the line at `bounds` itself, since SVG output ignores clipping and huge coordinates make dashes slow.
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

void paint_lines(QPainter& painter, const FigureStyle& style, const Lines& lines, const PixelFrame& frame) {
    painter.setPen(to_pen(lines.stroke, style));
    const Matrix pixels = frame.to_pixels(lines.places);
    if (!lines.in_pairs) {
        draw_polyline_within(painter, pixels, frame.bounds);
        return;
    }
    QList<QLineF> segments;
    for (Index i = 0; i + 1 < pixels.rows(); i += 2) {
        if (const auto part =
                clipped({pixels(i, 0), pixels(i, 1), pixels(i + 1, 0), pixels(i + 1, 1)}, frame.bounds))
            segments << *part;
    }
    painter.drawLines(segments);
}

void paint_patch(QPainter& painter, const Patch& patch, const PixelFrame& frame) {
    QPainterPath path;
    for (const Matrix& ring : patch.rings) {
        const Matrix pixels = frame.to_pixels(ring);
        QPolygonF polygon;
        for (Index i = 0; i < pixels.rows(); ++i) polygon << QPointF(pixels(i, 0), pixels(i, 1));
        path.addPolygon(polygon);
    }
    painter.fillPath(path, to_color(patch.colour, patch.opacity));
}

class Sprites {
public:
    Sprites(const FigureStyle& style, double pixel_ratio) : style_(style), ratio_(pixel_ratio) {}

    /// The painter must be scaled to device pixels.
    void stamp(QPainter& painter, QPointF at, const Symbol& symbol) {
        QImage& sprite = sprites_[symbol];
        if (sprite.isNull()) sprite = make(symbol);
        const int half = sprite.width() / 2;
        painter.drawImage(static_cast<int>(at.x() * ratio_) - half, static_cast<int>(at.y() * ratio_) - half,
                          sprite);
    }

private:
    QImage make(const Symbol& symbol) const {
        const int half = static_cast<int>(std::ceil(symbol_reach(style_, symbol) * ratio_));
        QImage sprite(2 * half + 1, 2 * half + 1, QImage::Format_ARGB32_Premultiplied);
        sprite.fill(Qt::transparent);
        QPainter painter(&sprite);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(half + 0.5, half + 0.5);
        painter.scale(ratio_, ratio_);
        draw_symbol(painter, style_, {}, symbol);
        return sprite;
    }

    const FigureStyle& style_;
    double ratio_;
    std::map<Symbol, QImage> sprites_;
};

void paint_markers(QPainter& painter, const FigureStyle& style, std::span<const Marker> markers,
                   const PixelFrame& frame, bool stamped) {
    Matrix places(std::ssize(markers), 3);
    for (Index i = 0; i < places.rows(); ++i) places.row(i) = Eigen::RowVector3d::Map(markers[i].at.data());
    const Matrix pixels = frame.to_pixels(places);
    Sprites sprites(style, frame.sprite_ratio);
    painter.save();
    if (stamped) {
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.scale(1 / frame.sprite_ratio, 1 / frame.sprite_ratio);
    }
    for (Index i = 0; i < pixels.rows(); ++i) {
        const QPointF at(pixels(i, 0), pixels(i, 1));
        if (!pixels.row(i).allFinite() || !frame.bounds.contains(at)) continue;
        painter.setOpacity(markers[i].opacity);
        if (stamped) {
            sprites.stamp(painter, at, markers[i].symbol);
        } else {
            draw_symbol(painter, style, at, markers[i].symbol);
        }
    }
    painter.restore();
}

std::optional<QPointF> pixel_of(const Point3& place, const PixelFrame& frame) {
    const Matrix pixel = frame.to_pixels(Eigen::RowVector3d::Map(place.data()));
    const QPointF at(pixel(0, 0), pixel(0, 1));
    return pixel.allFinite() && frame.bounds.contains(at) ? std::optional(at) : std::nullopt;
}

void paint_thumbnail(QPainter& painter, const FigureStyle& style, const Thumbnail& thumbnail,
                     const PixelFrame& frame) {
    const std::optional<QPointF> at = pixel_of(thumbnail.at, frame);
    if (!at) return;
    const QImage image = to_image(thumbnail.picture);
    const double side = thumbnail_pixels * style.magnification;
    QRectF box(QPointF(), QSizeF(image.size()).scaled(side, side, Qt::KeepAspectRatio));
    box.moveCenter(*at);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, image.width() > box.width() / 2);
    painter.drawImage(box, image);
    painter.setPen(to_pen(thumbnail.frame, style));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(box);
}

/// Where the markers of one level are.
std::vector<QRectF> marker_boxes(const FigureStyle& style, const Drawing& drawing, Level level,
                                 const PixelFrame& frame) {
    std::vector<QRectF> boxes;
    for (const Marker& marker : std::ranges::equal_range(drawing.markers, level, {}, &Marker::level)) {
        const QPointF reach = QPointF(1, 1) * marker.symbol.radius * style.magnification;
        if (const auto at = pixel_of(marker.at, frame)) boxes.emplace_back(*at - reach, *at + reach);
    }
    return boxes;
}

/// Moves the box up or down a little, to where it is clear of the others.
std::optional<QRectF> room_for(const QRectF& box, const QRectF& bounds, const std::vector<QRectF>& others) {
    for (const double lines_down : {0.0, 0.6, -0.6, 1.1, -1.1}) {
        const QRectF moved = box.translated(0, lines_down * box.height());
        if (bounds.contains(moved) &&
            std::ranges::none_of(others, [&](const QRectF& other) { return other.intersects(moved); }))
            return moved;
    }
    return std::nullopt;
}

void paint_labels(QPainter& painter, const FigureStyle& style, const Drawing& drawing,
                  const PixelFrame& frame) {
    if (drawing.labels.empty()) return;
    std::vector<QRectF> taken;
    // An anchor is covered only if there is no other way.
    std::vector<QRectF> avoided = marker_boxes(style, drawing, Level::anchors, frame);
    for (const Label& label : drawing.labels) {
        const std::optional<QPointF> at = pixel_of(label.at, frame);
        if (!at) continue;
        const QFont font = FigureStyle{style.palette, label.size * style.magnification}.font(true);
        const QFontMetricsF metrics(font);
        const QString text = metrics.elidedText(to_qt(label.text), Qt::ElideRight, 170 * style.magnification);
        QRectF box(0, 0, metrics.horizontalAdvance(text), 0.85 * metrics.height());
        box.moveCenter(*at + QPointF(0, label.drop * style.magnification));
        box.moveLeft(
            std::max(frame.bounds.left() + 2, std::min(box.left(), frame.bounds.right() - box.width() - 2)));
        std::optional<QRectF> room = room_for(box, frame.bounds, avoided);
        if (!room) room = room_for(box, frame.bounds, taken);
        if (!room) continue;
        taken.push_back(*room);
        avoided.push_back(*room);
        const QPointF baseline(room->left(), room->center().y() + metrics.capHeight() / 2);
        QPainterPath outline;
        outline.addText(baseline, font, text);
        painter.strokePath(outline, QPen(to_color(style.palette.paper(), 0.85), 4 * style.magnification,
                                         Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setFont(font);
        painter.setPen(to_color(label.colour));
        painter.drawText(baseline, text);
    }
}

}  // namespace

QPen to_pen(const Stroke& stroke, const FigureStyle& style) {
    constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine};
    return {to_color(stroke.colour, stroke.opacity), stroke.width * style.magnification,
            styles.at(static_cast<std::size_t>(stroke.dash)), Qt::RoundCap};
}

void draw_symbol(QPainter& painter, const FigureStyle& style, QPointF at, const Symbol& symbol) {
    const SymbolPaint paint = paint_of(symbol, style.palette);
    painter.setBrush(paint.fill_opacity > 0 ? QBrush(to_color(paint.fill, paint.fill_opacity)) : QBrush());
    painter.setPen(paint.edge.width > 0 ? to_pen(paint.edge, style) : QPen(Qt::NoPen));
    const double radius = paint.radius * style.magnification;
    if (symbol.shape == Shape::circle) {
        painter.drawEllipse(at, radius, radius);
    } else if (symbol.shape == Shape::cross) {
        painter.drawLine(at - QPointF(radius, radius), at + QPointF(radius, radius));
        painter.drawLine(at - QPointF(radius, -radius), at + QPointF(radius, -radius));
    } else {
        QPolygonF polygon;
        for (const auto& [x, y] : corners_of(symbol.shape, radius)) polygon << at + QPointF(x, y);
        painter.drawPolygon(polygon);
    }
}

double symbol_reach(const FigureStyle& style, const Symbol& symbol) {
    return (1.8 * symbol.radius + symbol.line_width + 1) * style.magnification;
}

void draw_heading(QPainter& painter, const FigureStyle& style, const QRectF& area, const QString& title,
                  const QString& caption) {
    constexpr double smallest = 0.7;
    const double unit = style.magnification;
    const auto width_of = [&](const QString& text, bool bold) {
        return QFontMetricsF(style.font(bold)).horizontalAdvance(text);
    };
    const auto write = [&](const QRectF& line, const QString& text, bool bold, double size) {
        const double fitting =
            std::max(smallest, std::min(size, 0.97 * line.width() / std::max(width_of(text, bold), 1.0)));
        painter.setFont(FigureStyle{style.palette, fitting * unit}.font(bold));
        painter.setPen(to_color(bold ? style.palette.ink() : style.palette.muted()));
        painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                         QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, line.width()));
    };
    const QRectF line(area.left(), area.top() + unit, area.width(), 21 * unit);
    const double indent = title.isEmpty() ? 0 : width_of(title, true) + 12 * unit;
    // A narrow heading takes two small lines, and is cut only if those are too long.
    if (caption.isEmpty() || title.isEmpty() ||
        indent + 0.85 * width_of(caption, false) <= 0.97 * line.width()) {
        write(line, title, true, 1);
        write(line.adjusted(indent, 0, 0, 0), caption, false, 1);
    } else {
        write(line.translated(0, -4 * unit), title, true, 0.9);
        write(line.translated(0, 6.5 * unit), caption, false, 0.8);
    }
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

void paint_marks(QPainter& painter, const FigureStyle& style, const Drawing& drawing,
                 const PixelFrame& frame) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Patch& patch : drawing.patches) paint_patch(painter, patch, frame);
    for (int number = 0; number <= static_cast<int>(Level::overlay); ++number) {
        const auto level = static_cast<Level>(number);
        for (const Lines& lines : drawing.lines) {
            if (lines.level == level) paint_lines(painter, style, lines, frame);
        }
        for (const Thumbnail& thumbnail : drawing.thumbnails) {
            if (thumbnail.level == level) paint_thumbnail(painter, style, thumbnail, frame);
        }
        const auto markers = std::ranges::equal_range(drawing.markers, level, {}, &Marker::level);
        paint_markers(painter, style, markers, frame,
                      frame.sprite_ratio > 0 && level <= Level::flagged_points);
    }
    paint_labels(painter, style, drawing, frame);
    painter.restore();
}

}  // namespace plml
