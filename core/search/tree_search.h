#pragma once

#include "core/search/neighbour_search.h"

namespace plml {

inline constexpr Index most_tree_dimensions = 6;

std::unique_ptr<NeighbourSearch> make_tree_search(const LabelledPoints& points, const Control& control = {});

}  // namespace plml
