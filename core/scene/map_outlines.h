#pragma once

#include "core/scene/contours.h"
#include "core/scene/region_grid.h"
#include "core/scene/scene.h"

namespace plml {

// Contours and class borders on a map, in its projection's places.

/// `values` are sampled every `step` device pixels.
void draw_contours(const Scene& scene, const GridValues& values, int step, double level, const Stroke& stroke,
                   Drawing& drawing);

/// The rings around the samples at which `inside` is 1 and not 0, without their stair steps.
std::vector<Matrix> area_rings(const Scene& scene, const GridValues& inside, int step);

/// 1 at the samples of one class, and 0 elsewhere.
GridValues indicator(const RegionGrid& regions, int label);
/// Those that the grid has, without that of the gaps.
std::vector<int> labels_in(const RegionGrid& regions);

void draw_border_lines(const Scene& scene, const RegionGrid& regions, const Stroke& stroke, Drawing& drawing);

}  // namespace plml
