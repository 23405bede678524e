#pragma once

#include "core/search/neighbours.h"

namespace plml {

inline constexpr int blended_points = 6;

/// For each query, Shepard's interpolation of its neighbours' rows of `known`, with a finite radius: the
/// farthest neighbour sets it, and has no say itself. With that radius r, a neighbour at distance d
/// counts in proportion to ((r − d) / (r d))². A query has 1 to `blended_points` + 1 neighbours.
Matrix blend_weights(const NeighbourTable& nearest, const Matrix& known);

}  // namespace plml
