#pragma once

#include "core/interact/view_control.h"

// Where maps and their ticks go, on a screen and in figures alike.
namespace plml {

/// The room for the axes and the heading.
struct Margins {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

struct MapLayout {
    Margins margins;
    MapGeometry geometry;
};

MapLayout lay_out_map(const std::shared_ptr<const Projection>& projection, const Pane& pane,
                      const ViewState& view, const Viewport& room);

/// Each with its distance from the map's left or top edge.
using Ticks = std::vector<std::pair<double, std::string>>;
Ticks map_ticks(const MapGeometry& geometry, int axis, double magnification);
/// Whether its axes have ticks and names.
inline bool has_axes(const MapGeometry& geometry) {
    return !geometry.warped() && geometry.projection().axes()[0].ticked;
}
std::string map_caption(const MapGeometry& geometry);

/// How many columns give `count` maps of data with this shape the most room.
int pane_columns(int count, const Viewport& room, const Projection& projection);

}  // namespace plml
