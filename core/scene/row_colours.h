#pragma once

#include "core/scene/scene.h"

namespace plml {

/// The colour of each of some placed rows, and what the colours mean.
struct RowColours {
    std::vector<Rgb> colours;
    /// Empty if they are the classes' colours.
    std::vector<LegendEntry> legend;
};

/// As the view's colouring asks. In 3D, a weight field colours the points whatever that is.
RowColours colour_rows(const Scene& scene, const Rows& rows, const Control& control = {});

/// The radius of a point in the legend.
inline constexpr double legend_point_radius = 3.7;

}  // namespace plml
