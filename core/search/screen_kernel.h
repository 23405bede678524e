#pragma once

#include <array>
#include <cstddef>

namespace plml {

// Both kernels take dot products of six rows of terms with a panel, which holds [terms][panel_points] values.

inline constexpr std::ptrdiff_t panel_points = 16;
inline constexpr std::ptrdiff_t group_size = 6;

using GroupRows = std::array<const float*, group_size>;

struct PanelHits {
    /// For each query of a group, a bit for each point of the panel.
    std::array<unsigned, group_size> bits;
    std::array<std::array<float, panel_points>, group_size> scores;
};

/// Scores a group of queries against panels [first, last). Stops at the first panel in which some score is
/// not above its query's limit, and returns that panel with its `hits`; else returns `last`.
std::ptrdiff_t screen_panels(const GroupRows& queries, const float* limits, const float* panels,
                             std::ptrdiff_t terms, std::ptrdiff_t first, std::ptrdiff_t last,
                             PanelHits& hits);

/// Consecutive balls, each with a row of `terms` values for its centre and of `squares` for its radius.
struct BallRows {
    const float* centres;
    const float* radii;
    std::ptrdiff_t count;
    std::ptrdiff_t terms;
    std::ptrdiff_t squares;
};

/// For each query of a panel, the ball with the nearest centre.
struct NearestCentres {
    std::array<float, panel_points> distances;
    std::array<float, panel_points> balls;
};

/// Writes a lower bound of each query's distance to each ball, with `stride` values between balls. The panel
/// of queries holds their factors, and then their constants.
NearestCentres bound_balls(const float* queries, const BallRows& balls, float* bounds, std::ptrdiff_t stride);

/// Lists the queries whose bound is within their limit, and returns how many there are. `count` is a whole
/// number of panels.
std::ptrdiff_t list_within_limits(const float* bounds, const float* limits, std::ptrdiff_t count,
                                  int* queries);

}  // namespace plml
