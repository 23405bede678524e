#pragma once

#include "core/scene/projection.h"

namespace plml {

/// The exact plane through a row and two of its neighbours. Its guides are the three points, the Euclidean
/// circle and the learned ellipse.
std::shared_ptr<const Projection> make_close_up(const PlacedRows& placed, const Fit& fit, Index row,
                                                const Explanation& explanation);

}  // namespace plml
