#include "ui/export/figure.h"

#include "core/scene/view_projection.h"
#include "ui/plot2d/map_axes.h"
#include "ui/plot2d/map_painter.h"
#include "ui/style/glyphs.h"
#include "ui/style/legend.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace plml {
namespace {

void paint_pane(QPainter& painter, const QRect& cell, const Pane& pane, const Figure& figure, bool as_vectors,
                const Control& control) {
    const Look& look = figure.look;
    const PlacedRows& placed = *pane.snapshot->placed;
    const auto projection = map_projection(placed, figure.view);
    const auto [margins, geometry] = lay_out_map(projection, pane, figure.view, cell.size(), look);
    const QRect map = cell.marginsRemoved(margins);

    // Vector files may be enlarged, so their regions get more pixels.
    const MapRequest request{
        {*pane.snapshot, pane.method, figure.view, look.palette}, geometry, as_vectors ? 2.0 : 1.0};
    MapBackground background(request);
    while (!background.is_sharp()) background.improve(control);
    background.improve(control);
    painter.save();
    painter.translate(map.topLeft());
    paint_map(painter, request, background.raster(), map_marks(request, control), look, true);
    painter.setRenderHint(QPainter::Antialiasing);
    draw_overlay(
        painter, look, make_overlay(placed, pane.fit().get(), *projection, figure.view),
        [&](const Matrix& places) { return request.geometry.pixels_of_places(places); },
        QRectF(QPointF(), map.size()));
    painter.restore();
    paint_map_axes(painter, map, margins.left(), geometry, look);
    paint_map_heading(painter, map, pane.title, geometry, look);
}

void paint_figure(QPaintDevice& device, const Figure& figure, bool as_vectors, const Control& control) {
    QPainter painter(&device);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    const QRect whole(QPoint(), figure.size);
    painter.fillRect(whole, to_color(figure.look.palette.paper()));
    if (figure.panes.empty()) return;
    const Snapshot& snapshot = *figure.panes.back().snapshot;
    const Legend legend(snapshot, figure.view, figure.look);
    const int height =
        std::max(whole.height() / 2, whole.height() - static_cast<int>(legend.height_for(whole.width())));
    const int count = static_cast<int>(figure.panes.size());
    const int columns = pane_columns(count, QSize(whole.width(), height),
                                     *map_projection(*snapshot.placed, figure.view), figure.look);
    const QSize cell(whole.width() / columns, height / ((count + columns - 1) / columns));
    for (int i = 0; i < count; ++i) {
        paint_pane(painter, QRect(QPoint(i % columns * cell.width(), i / columns * cell.height()), cell),
                   figure.panes[i], figure, as_vectors, control);
    }
    legend.paint(painter, whole.adjusted(0, height, 0, 0));
}

}  // namespace

Look look_for_size(const Palette& palette, QSize size) {
    return {palette, std::max(1.0, std::min(size.width() / 1000.0, size.height() / 560.0))};
}

QImage figure_image(const Figure& figure, const Control& control) {
    QImage image(figure.size, QImage::Format_RGB32);
    if (image.isNull()) throw std::bad_alloc();
    paint_figure(image, figure, false, control);
    return image;
}

QByteArray figure_svg(const Figure& figure, const Control& control) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize(figure.size);
    generator.setViewBox(QRect(QPoint(), figure.size));
    generator.setResolution(96);
    generator.setTitle("PLML Explorer");
    generator.setDescription("A map of local metrics");
    paint_figure(generator, figure, true, control);
    return buffer.data();
}

QByteArray figure_pdf(const Figure& figure, const Control& control) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setResolution(96);
    writer.setPageLayout({QPageSize(QSizeF(figure.size) * 0.75, QPageSize::Point, {}, QPageSize::ExactMatch),
                          QPageLayout::Portrait,
                          {}});
    writer.setCreator("PLML Explorer");
    paint_figure(writer, figure, true, control);
    return buffer.data();
}

}  // namespace plml
