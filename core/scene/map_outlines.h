#pragma once

#include "core/base/matrix.h"
#include "core/scene/scene.h"

#include <functional>
#include <vector>

namespace plml {

// Lines of equal value through a grid of samples, by marching squares. A line is a matrix of (column, row).

using GridValues = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The closed rings around the samples that are above `level`. They close half a step outside the grid.
std::vector<Matrix> contour_rings(const GridValues& values, float level);

/// The runs of a line's points for which `keep` holds.
std::vector<Matrix> runs_where(const Matrix& line, const std::function<bool(Index point)>& keep);

/// With as few of its points as stay within `tolerance` of it, by Douglas and Peucker's method.
Matrix simplified(const Matrix& line, double tolerance);

/// Light enough that a region of two samples' width survives.
GridValues blurred(GridValues values);

// Contours and areas on a map, in its projection's places.

/// `values` are sampled every `step` device pixels.
void draw_contours(const Scene& scene, const GridValues& values, int step, double level, const Stroke& stroke,
                   Drawing& drawing);

/// The rings around the samples at which `inside` is 1 and not 0, without their stair steps.
std::vector<Matrix> area_rings(const Scene& scene, const GridValues& inside, int step);

}  // namespace plml
