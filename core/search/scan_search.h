#pragma once

#include "core/search/neighbour_search.h"

namespace plml {

/// For many dimensions. Dot products in single precision give lower bounds of the distances, first to whole
/// balls of points and then to the points of the balls that are near. Only points that these cannot rule out
/// are measured in double precision. The result is exact.
std::unique_ptr<NeighbourSearch> make_scan_search(const std::shared_ptr<const LabelledPoints>& points,
                                                  const Control& control = {});

}  // namespace plml
