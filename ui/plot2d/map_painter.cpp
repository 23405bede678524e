#include "ui/plot2d/map_painter.h"

#include "ui/style/glyphs.h"

#include <map>

namespace plml {
namespace {

QPointF to_point(const Point2& at) {
    return {at[0], at[1]};
}

QImage map_image(const MapRequest& request, QImage::Format format) {
    QImage image(static_cast<int>(std::ceil(request.geometry.width() * request.pixel_ratio)),
                 static_cast<int>(std::ceil(request.geometry.height() * request.pixel_ratio)), format);
    if (image.isNull()) throw std::bad_alloc();
    return image;
}

void paint_background(QPainter& painter, const MapRequest& request, const Raster& raster) {
    if (raster.pixels.empty()) return;
    const QImage image(reinterpret_cast<const uchar*>(raster.pixels.data()), raster.width, raster.height,
                       QImage::Format_RGB32);
    const double cell = raster.step / request.pixel_ratio;
    const double overhang = (cell - 1 / request.pixel_ratio) / 2;
    const QRectF map(0, 0, request.geometry.width(), request.geometry.height());
    painter.setRenderHint(QPainter::SmoothPixmapTransform, raster.step > 1);
    if (raster.step == 1) {
        painter.drawImage(QRectF(0, 0, raster.width * cell, raster.height * cell), image);
    } else {
        painter.drawImage(map, image,
                          QRectF(overhang / cell, overhang / cell, map.width() / cell, map.height() / cell));
    }
    painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
}

void stamp_points(QPainter& painter, const MapMarks& marks, const Look& look, double pixel_ratio) {
    const int half = static_cast<int>(std::ceil(point_reach(look, marks.point_radius) * pixel_ratio));
    std::map<std::pair<int, MarkKind>, QImage> sprites;
    painter.save();
    painter.scale(1 / pixel_ratio, 1 / pixel_ratio);
    for (const MapMarks::Point& point : marks.points) {
        QImage& sprite = sprites[{point.label, point.kind}];
        if (sprite.isNull()) {
            sprite = QImage(2 * half + 1, 2 * half + 1, QImage::Format_ARGB32_Premultiplied);
            sprite.fill(Qt::transparent);
            QPainter maker(&sprite);
            maker.setRenderHint(QPainter::Antialiasing);
            maker.translate(half + 0.5, half + 0.5);
            maker.scale(pixel_ratio, pixel_ratio);
            draw_point(maker, look, {}, point.label, point.kind, marks.point_radius);
        }
        painter.setOpacity(point.opacity);
        painter.drawImage(static_cast<int>(point.at[0] * pixel_ratio) - half,
                          static_cast<int>(point.at[1] * pixel_ratio) - half, sprite);
    }
    painter.restore();
}

void paint_anchors(QPainter& painter, const MapRequest& request, const MapMarks& marks, const Look& look,
                   const QRectF& bounds) {
    const ViewState& view = request.input.view;
    for (int l = 0; l < std::ssize(marks.anchors); ++l) {
        const MapMarks::Anchor& anchor = marks.anchors[l];
        if (!bounds.contains(to_point(anchor.at))) continue;
        std::optional<Rgb> fill;
        if (view.layers.has(Layer::weights) && view.anchor < 0) fill = look.palette.of_anchor(l);
        if (view.layers.has(Layer::weights) && view.anchor == l) fill = look.palette.paper();
        painter.setOpacity(view.anchor == l ? 1 : anchor.opacity);
        draw_anchor(painter, look, to_point(anchor.at), anchor.pinned, fill);
    }
}

}  // namespace

void paint_map(QPainter& painter, const MapRequest& request, const Raster& background, const MapMarks& marks,
               const Look& look, bool as_vectors) {
    const QRectF bounds(0, 0, request.geometry.width(), request.geometry.height());
    painter.save();
    paint_background(painter, request, background);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge_pen(look));
    for (const auto& [from, to] : marks.edges)
        draw_polyline_within(painter, Matrix{{from[0], from[1]}, {to[0], to[1]}}, bounds);
    if (as_vectors) {
        for (const MapMarks::Point& point : marks.points) {
            painter.setOpacity(point.opacity);
            draw_point(painter, look, to_point(point.at), point.label, point.kind, marks.point_radius);
        }
    } else {
        painter.setRenderHint(QPainter::Antialiasing, false);
        stamp_points(painter, marks, look, request.pixel_ratio);
        painter.setRenderHint(QPainter::Antialiasing);
    }
    for (const MapMarks::Outline& ellipse : marks.ellipses) {
        painter.setOpacity(ellipse.opacity);
        QPen pen = ellipse_pen(look, ellipse.capped);
        if (marks.ellipses.size() > 60) pen.setWidthF(0.8 * look.magnification);
        painter.setPen(pen);
        draw_polyline_within(painter, ellipse.points, bounds);
    }
    paint_anchors(painter, request, marks, look, bounds);
    painter.restore();
}

QImage render_marks(const MapRequest& request, const MapMarks& marks, const Look& look) {
    QImage image = map_image(request, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.scale(request.pixel_ratio, request.pixel_ratio);
    paint_map(painter, request, {}, marks, look, false);
    painter.end();
    return image;
}

QImage render_map(const MapRequest& request, const Raster& background, const QImage& marks,
                  const Look& look) {
    const double ratio = request.pixel_ratio;
    QImage image = map_image(request, QImage::Format_RGB32);
    if (background.pixels.empty()) image.fill(to_color(look.palette.paper()));
    QPainter painter(&image);
    painter.scale(ratio, ratio);
    paint_background(painter, request, background);
    painter.resetTransform();
    painter.drawImage(0, 0, marks);
    painter.end();
    image.setDevicePixelRatio(ratio);
    return image;
}

}  // namespace plml
