#pragma once

#include "ui/plot2d/panes.h"
#include "ui/style/legend.h"

#include <QImage>

// The maps with their axes and legend, for a file. No widget is involved, so this runs on any thread.
namespace plml {

struct Figure {
    std::vector<Pane> panes;
    ViewState view;
    Look look;
    QSize size;
    /// The frames of an animation share this, so that the map stands still.
    int least_legend_height = 0;
};

/// The pane with a layout that stands still, if the view is of the embedding. One on screen may still be
/// forming.
Pane settled(Pane pane, const ViewState& view, const Control& control = {});

/// A look whose marks and text keep their proportions in a picture of this size.
Look look_for_size(const Palette& palette, QSize size);

/// The height that the legend takes, which is at most half of the figure.
int legend_room(const Legend& legend, QSize size);
int legend_room(const Figure& figure, const Control& control = {});

QImage figure_image(const Figure& figure, const Control& control = {});
QByteArray figure_svg(const Figure& figure, const Control& control = {});
QByteArray figure_pdf(const Figure& figure, const Control& control = {});

}  // namespace plml
