#pragma once

#include "core/base/matrix.h"
#include "core/search/neighbour_search.h"

#include <array>
#include <cmath>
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

inline constexpr int blended_points = 6;

/// Two more than are used, which fills whole vectors.
using BlendShares = std::array<double, blended_points + 2>;

/// The shares of Shepard's interpolation, with a finite radius: the farthest neighbour sets it, and has no
/// say itself. With that radius r, a neighbour at distance d counts in proportion to ((r − d) / (r d))². A
/// query has 1 to `blended_points` + 1 neighbours.
inline BlendShares blend_shares(std::span<const Neighbour> nearest) {
    // A missing neighbour stands at the radius.
    BlendShares distances;
    for (std::size_t j = 0; j < distances.size(); ++j)
        distances[j] = nearest[std::min(j, nearest.size() - 1)].squared_distance;
    for (double& distance : distances) distance = std::sqrt(distance);
    const double closest = distances.front();
    const double radius = distances.back();
    if (closest == 0 || closest == radius) return {1};
    BlendShares shares;
    for (std::size_t j = 0; j < shares.size(); ++j) {
        // Times r d₁, which cancels, and keeps a tiny distance from overflowing.
        const double root = (radius - distances[j]) * (closest / distances[j]);
        shares[j] = root * root;
    }
    double total = 0;
    for (int j = 0; j < blended_points; ++j) total += shares[j];
    for (double& share : shares) share /= total;
    return shares;
}

/// For each query, its neighbours' rows of `known`, mixed by those shares.
Matrix blend_weights(const NeighbourTable& nearest, const Matrix& known);

}  // namespace plml
