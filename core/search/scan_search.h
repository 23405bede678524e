#pragma once

#include "core/search/neighbour_search.h"

namespace plml {

/// Looks at every point, but cheaply: a dot product in single precision gives a lower bound of each distance,
/// and only points that this cannot rule out are measured in double precision. The result is exact.
std::unique_ptr<NeighbourSearch> make_scan_search(std::shared_ptr<const LabelledPoints> points);

}  // namespace plml
