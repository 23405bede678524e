#include "ui/map/map_painter.h"

#include <algorithm>

namespace plml {
namespace {

QImage map_image(const Scene& scene, QImage::Format format) {
    QImage image(static_cast<int>(std::ceil(scene.map->width() * scene.pixel_ratio)),
                 static_cast<int>(std::ceil(scene.map->height() * scene.pixel_ratio)), format);
    if (image.isNull()) throw std::bad_alloc();
    return image;
}

void paint_raster(QPainter& painter, const Scene& scene, const Raster& raster, QImage::Format format) {
    if (raster.pixels.empty()) return;
    const QImage image = to_image(raster, format);
    const double cell = raster.step / scene.pixel_ratio;
    const double overhang = (cell - 1 / scene.pixel_ratio) / 2;
    const QRectF map(0, 0, scene.map->width(), scene.map->height());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, raster.step > 1);
    if (raster.step == 1) {
        painter.drawImage(QRectF(0, 0, raster.width * cell, raster.height * cell), image);
    } else {
        painter.drawImage(map, image,
                          QRectF(overhang / cell, overhang / cell, map.width() / cell, map.height() / cell));
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
}

std::vector<std::pair<double, std::string>> map_ticks(double low, double high, double pixels, bool horizontal,
                                                      const Axis& axis, const FigureStyle& style) {
    auto ticks = axis_ticks(low, high, pixels / ((horizontal ? 95 : 70) * style.magnification), axis.bend);
    const bool long_texts =
        std::ranges::any_of(ticks, [](const auto& tick) { return tick.second.size() > 6; });
    return horizontal && long_texts ? axis_ticks(low, high, pixels / (190 * style.magnification), axis.bend)
                                    : ticks;
}

}  // namespace

PixelFrame frame_of(const MapGeometry& geometry, double sprite_ratio) {
    return {[&geometry](const Matrix& places) { return geometry.pixels_of_places(places); },
            QRectF(0, 0, geometry.width(), geometry.height()), sprite_ratio};
}

void paint_on_map(QPainter& painter, const Scene& scene, const Drawing& drawing, const FigureStyle& style,
                  double sprite_ratio) {
    paint_raster(painter, scene, drawing.background, QImage::Format_RGB32);
    paint_raster(painter, scene, drawing.density, QImage::Format_ARGB32);
    paint_marks(painter, style, drawing, frame_of(*scene.map, sprite_ratio));
}

QImage render_marks(const Scene& scene, const Drawing& marks, const FigureStyle& style) {
    QImage image = map_image(scene, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.scale(scene.pixel_ratio, scene.pixel_ratio);
    paint_on_map(painter, scene, marks, style, scene.pixel_ratio);
    painter.end();
    return image;
}

QImage render_map(const Scene& scene, const Drawing& fields, const QImage& marks, const FigureStyle& style) {
    const double ratio = scene.pixel_ratio;
    QImage image = map_image(scene, QImage::Format_RGB32);
    if (fields.background.pixels.empty()) image.fill(to_color(style.palette.paper()));
    QPainter painter(&image);
    painter.scale(ratio, ratio);
    paint_on_map(painter, scene, fields, style);
    painter.resetTransform();
    painter.drawImage(0, 0, marks);
    painter.end();
    image.setDevicePixelRatio(ratio);
    return image;
}

int pane_columns(int count, QSizeF room, const Projection& projection, const FigureStyle& style) {
    room /= style.magnification;
    if (count != 2) return qCeil(std::sqrt(count));
    const auto length = [&](int axis) {
        return projection.axes()[axis].extent.high - projection.axes()[axis].extent.low;
    };
    const auto scale = [&](double columns, double rows) {
        return std::min((room.width() / columns - 70) / length(0), (room.height() / rows - 64) / length(1));
    };
    // Side by side is the easier to compare, so stacking must gain something.
    return 1.15 * scale(2, 1) >= scale(1, 2) ? 2 : 1;
}

MapLayout lay_out_map(const std::shared_ptr<const Projection>& projection, const Pane& pane,
                      const ViewState& view, QSize room, const FigureStyle& style) {
    const Classifier* classifier = pane.fit() ? &pane.fit()->classifier : nullptr;
    const auto place = [&](std::size_t digits, const Classifier* warping) {
        const auto scaled = [&](double pixels) { return qRound(pixels * style.magnification); };
        const QMargins margins(scaled(digits > 0 ? 22 + 7 * static_cast<double>(digits) : 10), scaled(24),
                               scaled(10), scaled(digits > 0 ? 40 : 6));
        const QSize size = room.shrunkBy(margins);
        return MapLayout{margins, MapGeometry(projection, *pane.snapshot->placed, view, warping, size.width(),
                                              size.height())};
    };
    if (!projection->axes()[0].ticked) return place(0, classifier);
    // The left margin grows in steps of several digits, so that panning seldom resizes the map.
    std::size_t digits = 5;
    const MapGeometry trial = place(digits, nullptr).geometry;
    for (const auto& [value, text] : map_ticks(trial.area().bottom, trial.area().top, trial.height(), false,
                                               projection->axes()[1], style))
        digits = std::max(digits, (text.size() + 2) / 4 * 4 + 1);
    return place(digits, classifier);
}

void paint_map_heading(QPainter& painter, const QRectF& map, const QString& title,
                       const MapGeometry& geometry, const FigureStyle& style) {
    draw_heading(painter, style, map.translated(0, -24 * style.magnification), title,
                 geometry.warped() ? "Warped: the space as one point's own metric sees it."
                                   : to_qt(geometry.projection().caption()));
}

void paint_map_axes(QPainter& painter, const QRectF& map, double left_margin, const MapGeometry& geometry,
                    const FigureStyle& style) {
    const double unit = style.magnification;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(to_color(style.palette.muted(), 0.6), unit));
    painter.drawRect(map);
    painter.setPen(QPen(to_color(style.palette.muted()), unit));
    if (geometry.warped() || !geometry.projection().axes()[0].ticked) return;
    const Area& area = geometry.area();
    const Projection& projection = geometry.projection();
    const auto write = [&](QPointF at, int alignment, const std::string& text) {
        const double reach = 1000 * unit;
        painter.drawText(QRectF(at.x() - (alignment == Qt::AlignRight ? 2 : 1) * reach, at.y() - 10 * unit,
                                2 * reach, 20 * unit),
                         alignment | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, to_qt(text));
    };
    painter.setFont(FigureStyle{style.palette, 0.92 * unit}.font());
    for (const auto& [value, text] :
         map_ticks(area.left, area.right, map.width(), true, projection.axes()[0], style)) {
        const QPointF at(map.left() + (value - area.left) / area.width() * map.width(), map.bottom());
        painter.drawLine(at, at + QPointF(0, 4 * unit));
        write(at + QPointF(0, 13 * unit), Qt::AlignHCenter, text);
    }
    for (const auto& [value, text] :
         map_ticks(area.bottom, area.top, map.height(), false, projection.axes()[1], style)) {
        if (projection.is_line()) break;
        const QPointF at(map.left(), map.top() + (area.top - value) / area.height() * map.height());
        painter.drawLine(at, at - QPointF(4 * unit, 0));
        write(at - QPointF(7 * unit, 0), Qt::AlignRight, text);
    }
    painter.setFont(style.font());
    painter.setPen(to_color(style.palette.ink()));
    write({map.center().x(), map.bottom() + 30 * unit}, Qt::AlignHCenter, projection.axes()[0].name);
    painter.save();
    painter.translate(map.left() - left_margin + 12 * unit, map.center().y());
    painter.rotate(-90);
    write({}, Qt::AlignHCenter, projection.axes()[1].name);
    painter.restore();
}

}  // namespace plml
