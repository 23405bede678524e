#pragma once

#include "ui/plot2d/panes.h"

#include <QImage>

// The maps with their axes and legend, for a file. No widget is involved, so this runs on any thread.
namespace plml {

struct Figure {
    std::vector<Pane> panes;
    ViewState view;
    Look look;
    QSize size;
};

/// A look whose marks and text keep their proportions in a picture of this size.
Look look_for_size(const Palette& palette, QSize size);

QImage figure_image(const Figure& figure, const Control& control = {});
QByteArray figure_svg(const Figure& figure, const Control& control = {});
QByteArray figure_pdf(const Figure& figure, const Control& control = {});

}  // namespace plml
