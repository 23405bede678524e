#pragma once

#include "core/session/frame.h"
#include "ui/kit/legend.h"
#include "ui/volume/volume_renderer.h"

#include <QImage>

namespace plml {

// The maps or 3D views with their axes and legend, for a file.

struct FigureOptions {
    QSizeF size{1200, 720};
    bool millimetres = false;  ///< Or else pixels.
    /// In points for a size in millimetres, and else in pixels. 0 suits the size.
    double font_size = 0;
    QString title;
    bool legend = true;
    bool probe_and_selection = true;
    std::optional<bool> dark;  ///< By default, as the window is.
};

struct Figure {
    std::vector<Pane> panes;
    ViewState view;
    FigureStyle style;
    QSize size;              ///< In the logical pixels that it is laid out in.
    double pixel_ratio = 1;  ///< Of a bitmap.
    QSizeF millimetres;      ///< On paper, if that was asked for.
    QString title;
    bool legend = true;
    /// The frames of an animation share this, so that the map stands still.
    int least_legend_height = 0;
    RenderVolume render_volume;
    /// The latest 3D scenes, which copies of the figure share.
    std::shared_ptr<std::vector<std::shared_ptr<const VolumeScene>>> volumes =
        std::make_shared<std::vector<std::shared_ptr<const VolumeScene>>>();
};

/// Of what the frame shows. `palette` stands unless the options say otherwise.
Figure figure_of(const Frame& frame, const Palette& palette, const RenderVolume& render_volume,
                 const FigureOptions& options);
/// The font size that 0 stands for.
double suitable_font_size(const FigureOptions& options);

/// The pane with all rows, and with a layout that stands still if the view is of the embedding. One on screen
/// may be a preview from a sample, or still be forming.
Pane settled(Pane pane, const ViewState& view, const Control& control = {});

/// The height that the legend takes, which is at most half of the figure.
int legend_room(const Figure& figure, const Control& control = {});

QImage figure_image(const Figure& figure, const Control& control = {});
/// PNG, SVG or PDF, by the path's ending.
void write_figure(const Figure& figure, const Path& path, const Control& control = {});
void write_png(const QImage& image, const Path& path);
/// Throws InputError unless the path ends in one of `endings`, in any case.
void require_ending(const Path& path, const std::vector<std::string>& endings);

}  // namespace plml
