#include "ui/export/figure.h"

#include "core/scene/layer_drawing.h"
#include "core/scene/overlay.h"
#include "core/scene/view_projection.h"
#include "ui/plot2d/map_axes.h"
#include "ui/plot2d/map_painter.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <list>

namespace plml {
namespace {

/// One map of a figure. Its legend is known at once, and its fields are finished only when it is painted.
class FigurePane {
public:
    FigurePane(const Pane& pane, const QRect& cell, const Figure& figure, double pixel_ratio,
               const Control& control)
        : title_(pane.title),
          look_(figure.look),
          layout_(
              lay_out_map(map_projection(pane.input(figure.view)), pane, figure.view, cell.size(), look_)),
          map_(cell.marginsRemoved(layout_.margins)),
          scene_(map_scene(pane.input(figure.view, look_.palette), layout_.geometry, pixel_ratio,
                           Quality::exact)),
          marks_(draw_marks(scene_, control)),
          overlay_(make_overlay(*scene_.input.placed, pane.fit().get(), *scene_.projection, figure.view,
                                look_.palette)),
          fields_(scene_) {
        fields_.refine(control);
    }

    std::vector<LegendEntry> legend() const {
        return merged_legend({marks_.legend, fields_.drawing().legend, overlay_.legend});
    }

    void paint(QPainter& painter, const Control& control) {
        fields_.complete(control);
        painter.save();
        painter.translate(map_.topLeft());
        paint_background(painter, scene_, fields_.drawing().background);
        paint_marks(painter, look_, marks_, frame_of(layout_.geometry));
        paint_marks(painter, look_, overlay_, frame_of(layout_.geometry));
        painter.restore();
        paint_map_axes(painter, map_, layout_.margins.left(), layout_.geometry, look_);
        paint_map_heading(painter, map_, title_, layout_.geometry, look_);
    }

private:
    QString title_;
    Look look_;
    MapLayout layout_;
    QRect map_;
    Scene scene_;
    Drawing marks_;
    Drawing overlay_;
    Fields fields_;
};

struct FigureLayout {
    std::list<FigurePane> panes;
    Legend legend;
    int legend_height = 0;
};

/// The legend depends on what the maps show, and their size on the legend, so its room grows until it fits.
FigureLayout lay_out_figure(Figure figure, double pixel_ratio, const Control& control) {
    for (Pane& pane : figure.panes) pane = settled(pane, figure.view, control);
    const int count = static_cast<int>(figure.panes.size());
    const auto shape = map_projection(figure.panes.back().input(figure.view));
    for (int legend_height = figure.least_legend_height;;) {
        const QSize room(figure.size.width(), figure.size.height() - legend_height);
        const int columns = pane_columns(count, room, *shape, figure.look);
        const QSize cell(room.width() / columns, room.height() / ((count + columns - 1) / columns));
        FigureLayout layout{.legend_height = legend_height};
        std::vector<LegendEntry> entries;
        for (int i = 0; i < count; ++i) {
            const QRect place(QPoint(i % columns * cell.width(), i / columns * cell.height()), cell);
            entries = merged_legend(
                {entries,
                 layout.panes.emplace_back(figure.panes[i], place, figure, pixel_ratio, control).legend()});
        }
        layout.legend = Legend(entries, figure.look);
        const int needed = legend_room(layout.legend, figure.size);
        if (needed <= legend_height) return layout;
        legend_height = needed;
    }
}

void paint_figure(QPaintDevice& device, const Figure& figure, bool as_vectors, const Control& control) {
    QPainter painter(&device);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    const QRect whole(QPoint(), figure.size);
    painter.fillRect(whole, to_color(figure.look.palette.paper()));
    if (figure.panes.empty()) return;
    // Vector files may be enlarged, so their regions get more pixels.
    FigureLayout layout = lay_out_figure(figure, as_vectors ? 2 : 1, control);
    for (FigurePane& pane : layout.panes) pane.paint(painter, control);
    layout.legend.paint(painter, whole.adjusted(0, whole.height() - layout.legend_height, 0, 0));
}

}  // namespace

Pane settled(Pane pane, const ViewState& view, const Control& control) {
    const PlacedRows& placed = *pane.snapshot->placed;
    const auto shown = pane.snapshot->layouts[pane.method];
    if (pane.fit() && shows_embedding(placed, view) && (!shown || shown->state == Layout::State::moving))
        pane.snapshot = with_layout(*pane.snapshot, pane.method,
                                    {.axes = shows_3d(placed, view) ? 3 : 2, .earlier = shown}, control);
    return pane;
}

Look look_for_size(const Palette& palette, QSize size) {
    return {palette, std::max(1.0, std::min(size.width() / 1000.0, size.height() / 560.0))};
}

int legend_room(const Legend& legend, QSize size) {
    return std::min(size.height() / 2, static_cast<int>(legend.height_for(size.width())));
}

int legend_room(const Figure& figure, const Control& control) {
    return lay_out_figure(figure, 1, control).legend_height;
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
