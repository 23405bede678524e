#include "ui/export/figure.h"

#include "core/base/text.h"
#include "core/scene/overlay.h"
#include "core/scene/scene.h"
#include "core/storage/files.h"
#include "ui/kit/drawing_painter.h"
#include "ui/map/map_painter.h"
#include "ui/volume/volume_overlay.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace plml {
namespace {

/// One picture of a figure. Its legend is known at once, and it is finished only when it is painted.
/// The figure must outlive it.
class FigurePane {
public:
    FigurePane() = default;
    FigurePane(const FigurePane&) = delete;
    FigurePane& operator=(const FigurePane&) = delete;
    virtual ~FigurePane() = default;

    virtual std::vector<LegendEntry> legend() const = 0;
    virtual void paint(QPainter& painter, const Control& control) = 0;
};

Scene exact_map(const SceneInput& input, const MapGeometry& geometry, double pixel_ratio, bool as_vectors) {
    // A vector file may be enlarged, so its borders are found more finely.
    Scene scene =
        map_scene(input, geometry, as_vectors ? std::max(2.0, pixel_ratio) : pixel_ratio, Quality::exact);
    scene.as_vectors = as_vectors;
    return scene;
}

class MapPane final : public FigurePane {
public:
    MapPane(const Pane& pane, const QRect& cell, const Figure& figure, bool as_vectors,
            const Control& control)
        : title_(to_qt(pane.title)),
          style_(figure.style),
          layout_(lay_out_map(map_projection(pane.input(figure.view)), pane, figure.view,
                              viewport_of(cell.size(), style_))),
          map_(within(cell, layout_.margins)),
          scene_(exact_map(pane.input(figure.view, style_.palette), layout_.geometry, figure.pixel_ratio,
                           as_vectors)),
          marks_(draw_marks(scene_, control)),
          overlay_(make_overlay(*scene_.input.placed, pane.fit().get(), *scene_.projection, figure.view,
                                style_.palette)),
          fields_(scene_) {
        fields_.refine(control);
    }

    std::vector<LegendEntry> legend() const override {
        return merged_legend({marks_.legend, fields_.drawing().legend, overlay_.legend});
    }

    void paint(QPainter& painter, const Control& control) override {
        fields_.complete(control);
        painter.save();
        painter.translate(map_.topLeft());
        paint_on_map(painter, scene_, fields_.drawing(), style_);
        paint_on_map(painter, scene_, marks_, style_);
        paint_on_map(painter, scene_, overlay_, style_);
        painter.restore();
        paint_map_axes(painter, map_, layout_.margins.left, layout_.geometry, style_);
        paint_map_heading(painter, map_, title_, layout_.geometry, style_);
    }

private:
    QString title_;
    FigureStyle style_;
    MapLayout layout_;
    QRect map_;
    Scene scene_;
    Drawing marks_;
    Drawing overlay_;
    Fields fields_;
};

std::shared_ptr<const VolumeScene> exact_volume(const Pane& pane, const Figure& figure,
                                                const Control& control) {
    constexpr std::size_t most_kept = 8;
    const SceneInput input = pane.input(figure.view, figure.style.palette);
    auto& known = *figure.volumes;
    const auto same = std::ranges::find(known, input, &VolumeScene::input);
    if (same != known.end()) return *same;
    if (known.size() == most_kept) known.erase(known.begin());
    std::shared_ptr<const VolumeScene> finished;
    VolumeBuilder(Quality::exact).build(input, control, control, [&](auto scene) {
        finished = std::move(scene);
    });
    return known.emplace_back(finished);
}

class VolumePane final : public FigurePane {
public:
    VolumePane(const Pane& pane, const QRect& cell, const Figure& figure, const Control& control)
        : figure_(figure),
          title_(to_qt(pane.title)),
          cell_(cell),
          scene_(exact_volume(pane, figure, control)),
          overlay_(make_overlay(*scene_->input.placed, pane.fit().get(), *scene_->projection, figure.view,
                                figure.style.palette)) {}

    std::vector<LegendEntry> legend() const override {
        return merged_legend({scene_->legend(), overlay_.legend});
    }

    void paint(QPainter& painter, const Control& control) override {
        const FigureStyle& style = figure_.style;
        const QSizeF room = QSizeF(cell_.size()) / style.magnification;
        const Camera camera = figure_.view.camera.value_or(
            camera_for(view_box(*scene_->projection), usual_viewpoint, room.width(), room.height()));
        const double ratio = figure_.pixel_ratio;
        painter.drawImage(cell_, figure_.render_volume(scene_, camera, cell_.size() * ratio,
                                                       style.magnification * ratio, control));
        painter.save();
        painter.translate(cell_.topLeft());
        paint_over_volume(painter, *scene_, overlay_, title_, camera, cell_.size(), style);
        painter.restore();
    }

private:
    const Figure& figure_;
    QString title_;
    QRect cell_;
    std::shared_ptr<const VolumeScene> scene_;
    Drawing overlay_;
};

constexpr double millimetres_in_an_inch = 25.4;
constexpr double points_in_an_inch = 72;
constexpr double print_dots_in_an_inch = 300;
constexpr double screen_dots_in_an_inch = 96;
/// Of the usual text, at a magnification of 1.
constexpr double font_pixels = 12;

struct FigureLayout {
    std::vector<std::unique_ptr<FigurePane>> panes;
    Legend legend;
    int legend_height = 0;
};

int title_height(const Figure& figure) {
    return figure.title.isEmpty() ? 0 : qRound(26 * figure.style.magnification);
}

/// The legend depends on what the maps show, and their size on the legend, so its room grows until it fits.
FigureLayout lay_out_figure(const Figure& figure, bool as_vectors, const Control& control) {
    std::vector<Pane> panes = figure.panes;
    for (Pane& pane : panes) pane = settled(pane, figure.view, control);
    const std::vector<Pane> maps = mapped_panes(panes, figure.view);
    if (!shows_3d(*panes.back().snapshot->placed, figure.view)) panes.clear();
    const int volumes = static_cast<int>(panes.size());
    panes.insert(panes.end(), maps.begin(), maps.end());
    const int count = static_cast<int>(panes.size());
    const auto shape = map_projection(panes.back().input(figure.view));
    for (int legend_height = figure.least_legend_height;;) {
        const QSize room(figure.size.width(), figure.size.height() - legend_height - title_height(figure));
        const int columns = pane_columns(count, viewport_of(QSizeF(room).toSize(), figure.style), *shape);
        const QSize cell(room.width() / columns, room.height() / ((count + columns - 1) / columns));
        FigureLayout layout{.legend_height = legend_height};
        std::vector<LegendEntry> entries;
        for (int i = 0; i < count; ++i) {
            const QRect place(
                QPoint(i % columns * cell.width(), title_height(figure) + i / columns * cell.height()), cell);
            if (i < volumes) {
                layout.panes.push_back(std::make_unique<VolumePane>(panes[i], place, figure, control));
            } else {
                layout.panes.push_back(
                    std::make_unique<MapPane>(panes[i], place, figure, as_vectors, control));
            }
            if (figure.legend) entries = merged_legend({entries, layout.panes.back()->legend()});
        }
        layout.legend = Legend(entries, figure.style);
        const int needed = std::min(figure.size.height() / 2,
                                    static_cast<int>(layout.legend.height_for(figure.size.width())));
        if (needed <= legend_height) return layout;
        legend_height = needed;
    }
}

/// `scale` is from logical pixels to the device's.
void paint_figure(QPaintDevice& device, double scale, const Figure& figure, bool as_vectors,
                  const Control& control) {
    QPainter painter(&device);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.scale(scale, scale);
    const QRect whole(QPoint(), figure.size);
    painter.fillRect(whole.adjusted(0, 0, 1, 1), to_color(figure.style.palette.paper()));
    if (figure.panes.empty()) return;
    const FigureLayout layout = lay_out_figure(figure, as_vectors, control);
    for (const auto& pane : layout.panes) pane->paint(painter, control);
    layout.legend.paint(painter, whole.adjusted(0, whole.height() - layout.legend_height, 0, 0));
    const FigureStyle larger{figure.style.palette, 1.2 * figure.style.magnification};
    draw_heading(painter, larger, QRectF(whole).adjusted(8 * figure.style.magnification, 0, 0, 0),
                 figure.title, {});
}

QByteArray figure_svg(const Figure& figure, const Control& control) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    // The size is a whole number of dots, which at 254 to the inch are tenths of a millimetre.
    const bool for_paper = !figure.millimetres.isEmpty();
    generator.setSize(for_paper ? (10 * figure.millimetres).toSize() : figure.size);
    generator.setResolution(qRound(for_paper ? 10 * millimetres_in_an_inch : screen_dots_in_an_inch));
    generator.setViewBox(QRect(QPoint(), figure.size));
    generator.setTitle("PLML Explorer");
    generator.setDescription("A map of local metrics");
    paint_figure(generator, 1, figure, true, control);
    return buffer.data();
}

QByteArray figure_pdf(const Figure& figure, const Control& control) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    const QSizeF inches = figure.millimetres.isEmpty() ? QSizeF(figure.size) / screen_dots_in_an_inch
                                                       : figure.millimetres / millimetres_in_an_inch;
    writer.setResolution(qRound(screen_dots_in_an_inch));
    writer.setPageLayout({QPageSize(inches * points_in_an_inch, QPageSize::Point, {}, QPageSize::ExactMatch),
                          QPageLayout::Portrait,
                          {}});
    writer.setCreator("PLML Explorer");
    paint_figure(writer, inches.width() * screen_dots_in_an_inch / figure.size.width(), figure, true,
                 control);
    return buffer.data();
}

std::string ending_of(const Path& path) {
    return ascii_lower(path_text(path.extension()));
}

}  // namespace

double suitable_font_size(const FigureOptions& options) {
    const QSizeF size = options.size;
    if (options.millimetres) return std::clamp(std::round(size.width() / 22), 7.0, 16.0);
    return font_pixels * std::max(1.0, std::min(size.width() / 1000, size.height() / 560));
}

Figure figure_of(const Frame& frame, const Palette& palette, const RenderVolume& render_volume,
                 const FigureOptions& options) {
    Figure figure{.panes = frame.panes,
                  .view = frame.shown_view,
                  .style = {{options.dark.value_or(palette.dark)}},
                  .size = options.size.toSize(),
                  .title = options.title,
                  .legend = options.legend,
                  .render_volume = render_volume};
    if (!options.probe_and_selection) {
        figure.view.remove_probe();
        figure.view.selection.clear();
    }
    const double font_size = options.font_size > 0 ? options.font_size : suitable_font_size(options);
    if (!options.millimetres) {
        figure.style.magnification = font_size / font_pixels;
        return figure;
    }
    const double pixels_in_an_inch = points_in_an_inch * font_pixels / font_size;
    figure.size = (options.size / millimetres_in_an_inch * pixels_in_an_inch).toSize();
    figure.pixel_ratio = print_dots_in_an_inch / pixels_in_an_inch;
    figure.millimetres = options.size;
    return figure;
}

Pane settled(Pane pane, const ViewState& view, const Control& control) {
    if (pane.snapshot->placed->whole) {
        Project project = pane.snapshot->project;
        project.settings.method = pane.method;
        pane = pane_for(std::make_shared<Snapshot>(trained_snapshot(project, control)), pane.method);
    }
    const PlacedRows& placed = *pane.snapshot->placed;
    const auto shown = pane.snapshot->layouts[pane.method];
    if (pane.fit() && shows_embedding(placed, view) && (!shown || shown->state == Layout::State::moving))
        pane.snapshot = with_layout(*pane.snapshot, pane.method,
                                    {.axes = shows_3d(placed, view) ? 3 : 2, .earlier = shown}, control);
    return pane;
}

int legend_room(const Figure& figure, const Control& control) {
    return lay_out_figure(figure, false, control).legend_height;
}

QImage figure_image(const Figure& figure, const Control& control) {
    QImage image(figure.size * figure.pixel_ratio, QImage::Format_RGB32);
    if (image.isNull()) throw std::bad_alloc();
    paint_figure(image, figure.pixel_ratio, figure, false, control);
    if (figure.millimetres.isEmpty()) return image;
    image.setDotsPerMeterX(qRound(1000 * image.width() / figure.millimetres.width()));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

void require_ending(const Path& path, const std::vector<std::string>& endings) {
    if (std::ranges::count(endings, ending_of(path)) == 0)
        throw InputError(shown_name(path) + ": The name must end in " + joined(endings, " or ") + ".");
}

void write_png(const QImage& image, const Path& path) {
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) throw std::runtime_error("The picture cannot be encoded.");
    write_file(path, buffer.data().toStdString());
}

void write_figure(const Figure& figure, const Path& path, const Control& control) {
    require_ending(path, {".png", ".svg", ".pdf"});
    if (ending_of(path) == ".png") {
        write_png(figure_image(figure, control), path);
    } else {
        write_file(path,
                   (ending_of(path) == ".svg" ? figure_svg : figure_pdf)(figure, control).toStdString());
    }
}

}  // namespace plml
