#pragma once

#include "core/scene/scene.h"

namespace plml {

/// One small picture of the map for each anchor, with that anchor's weight alone. All share one scale.
struct AnchorSheet {
    std::vector<Drawing> maps;
    LegendEntry scale;
};

/// The scene is a map, and has a fit.
AnchorSheet anchor_sheet(const Scene& scene, const Control& control = {});

}  // namespace plml
