#pragma once

#include "ui/kit/menu.h"
#include "ui/kit/qt_session.h"
#include "ui/views/view_area.h"

namespace plml {

/// The controls beside the layers' switches: the name of each, and its explanation.
inline constexpr std::array<std::pair<const char*, const char*>, 6> layer_options{
    {{"Colour by",
      "What the points' colours tell: the class, whether a held-out row is classified rightly, the weight of "
      "the chosen anchor, or any column. Their shapes always tell the class."},
     {"Weight field of", "All anchors' weights at once, or one anchor's. Clicking an anchor also picks it."},
     {"Ellipses at",
      "The local metric at the anchors, on a grid or at the points; or each anchor's own basis metric, "
      "unmixed."},
     {"Ellipse size",
      "All of one area, so that their shapes show; in proportion, so that strict metrics get small ones; or "
      "the true unit ellipse, on which the squared distance is 1, the width of the margin."},
     {"Opacity", "Of the borders in the 3D view."},
     {"Baseline",
      "The other method, against which points count as fixed or broken and regions as disagreeing."}}};

QWidget* layers_panel(QtSession& session);
QWidget* projection_bar(QtSession& session);

/// Zooming, the classes, the projections, the 3D view, and the ways to compare models.
void add_view_items(const Menu& menu, ViewArea& views);

}  // namespace plml
