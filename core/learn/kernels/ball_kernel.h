#pragma once

#include "core/base/matrix.h"

#include <vector>

namespace plml {

/// Finds the smallest ball around a query that holds a given number of points, where that number is too large
/// for a tree to help.
class BallFinder {
public:
    BallFinder(const Matrix& points, Index count);

    /// Sets `inside` to the points that are nearer than the ball's edge, and `weights` to their tricube
    /// weights.
    void find(const Vector& query, std::vector<int>& inside, std::vector<double>& weights);

private:
    Index size_;
    Index count_;
    /// Each coordinate as a row, padded to whole vectors.
    Matrix columns_;
    std::vector<double> distances_;
    std::vector<double> near_edge_;
};

}  // namespace plml
