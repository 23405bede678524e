#include "ui/map/map_painter.h"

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

}  // namespace plml
