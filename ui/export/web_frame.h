#pragma once

#include "core/session/frame.h"
#include "ui/export/web_assets.h"

namespace plml {

/// The size of the map for this pane, in the page's own pixels, which the browser scales.
QSize web_map_size(const Pane& pane, const ViewState& view);

/// One model on the map, in the form that resources/web/page.js reads: each of `layers` apart, the axes, and
/// what the live probe or the hover needs.
Json web_frame(const Pane& pane, ViewState view, const std::vector<Layer>& layers, QSize size,
               WebAssets& assets, const Control& control);

}  // namespace plml
