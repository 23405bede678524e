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

void paint_map_heading(QPainter& painter, const QRectF& map, const QString& title,
                       const MapGeometry& geometry, const FigureStyle& style) {
    draw_heading(painter, style, map.translated(0, -24 * style.magnification), title,
                 to_qt(map_caption(geometry)));
}

void paint_map_axes(QPainter& painter, const QRectF& map, double left_margin, const MapGeometry& geometry,
                    const FigureStyle& style) {
    const double unit = style.magnification;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(to_color(style.palette.muted(), 0.6), unit));
    painter.drawRect(map);
    painter.setPen(QPen(to_color(style.palette.muted()), unit));
    if (!has_axes(geometry)) return;
    const Projection& projection = geometry.projection();
    const auto write = [&](QPointF at, int alignment, const std::string& text) {
        const double reach = 1000 * unit;
        painter.drawText(QRectF(at.x() - (alignment == Qt::AlignRight ? 2 : 1) * reach, at.y() - 10 * unit,
                                2 * reach, 20 * unit),
                         alignment | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, to_qt(text));
    };
    painter.setFont(FigureStyle{style.palette, 0.92 * unit}.font());
    for (const auto& [along, text] : map_ticks(geometry, 0, unit)) {
        const QPointF at(map.left() + along, map.bottom());
        painter.drawLine(at, at + QPointF(0, 4 * unit));
        write(at + QPointF(0, 13 * unit), Qt::AlignHCenter, text);
    }
    for (const auto& [along, text] : map_ticks(geometry, 1, unit)) {
        const QPointF at(map.left(), map.top() + along);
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
