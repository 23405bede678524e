#pragma once

#include "core/search/balls.h"
#include "core/search/distance_terms.h"

namespace plml {

/// The terms of points and of their balls, in single precision, as the screen kernels read them.
struct Panels {
    std::vector<float> values;   ///< [panel][term][place]
    std::vector<float> centres;  ///< [ball][term]
    std::vector<float> radii;    ///< [ball][square term]
};

Panels pack_panels(const Matrix& points, const Balls& balls, const DistanceTerms& terms,
                   const Control& control);

}  // namespace plml
