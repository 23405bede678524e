#pragma once

#include <array>
#include <cstddef>

namespace plml {

inline constexpr std::ptrdiff_t panel_points = 16;
inline constexpr std::ptrdiff_t group_queries = 6;

/// For each query of a group, a bit for each point of a panel.
using PanelHits = std::array<unsigned, group_queries>;

/// Scores a group of queries against panels [first, last) by dot products. Stops at the first panel in which
/// some score is not above its query's limit, and returns that panel with its `hits`; else returns `last`.
/// `group` holds [terms][group_queries] values, and each panel [terms][panel_points].
std::ptrdiff_t screen_panels(const float* group, const float* limits, const float* panels,
                             std::ptrdiff_t terms, std::ptrdiff_t first, std::ptrdiff_t last,
                             PanelHits& hits);

}  // namespace plml
