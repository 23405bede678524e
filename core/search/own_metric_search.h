#pragma once

#include "core/search/neighbour_search.h"

namespace plml {

/// A search in which a request's `weights` are the queries' own d × d metrics, each as a row. `plain` is the
/// Euclidean search of the same points. It takes neither `same_class` nor `queries_are_points`.
std::unique_ptr<NeighbourSearch> make_own_metric_search(const std::shared_ptr<const LabelledPoints>& points,
                                                        const NeighbourSearch& plain, const Control& control);

}  // namespace plml
