#pragma once

#include "core/base/matrix.h"

#include <vector>

namespace plml {

/// The two parts of a weighted covariance: within the classes, and between their means.
struct ClassScatter {
    Matrix within;
    Matrix between;
};

/// `weights` are not negative, and not all 0.
ClassScatter class_scatter(Matrix points, const std::vector<int>& labels, const std::vector<double>& weights,
                           int classes);

}  // namespace plml
