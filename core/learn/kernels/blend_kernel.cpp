#include "core/learn/kernels/blend_kernel.h"

#include "core/base/simd.h"

#include <cmath>

namespace plml {
namespace {

void blend_row(std::span<const Neighbour> nearest, const Matrix& known, double* __restrict weights) {
    // A missing neighbour stands at the radius, where it has no say.
    std::array<double, blended_points + 2> distances;
    std::array<const double*, blended_points + 2> rows;
    for (std::size_t j = 0; j < rows.size(); ++j) {
        const Neighbour& neighbour = nearest[std::min(j, nearest.size() - 1)];
        distances[j] = neighbour.squared_distance;
        rows[j] = row_data(known, neighbour.point);
    }
    for (double& distance : distances) distance = std::sqrt(distance);
    const double closest = distances.front();
    const double radius = distances.back();
    if (closest == 0 || closest == radius) {
        std::copy_n(rows[0], known.cols(), weights);
        return;
    }
    std::array<double, blended_points + 2> shares;
    for (std::size_t j = 0; j < shares.size(); ++j) {
        // Times r d₁, which cancels, and keeps a tiny distance from overflowing.
        const double root = (radius - distances[j]) * (closest / distances[j]);
        shares[j] = root * root;
    }
    double total = 0;
    for (int j = 0; j < blended_points; ++j) total += shares[j];
    for (double& share : shares) share /= total;
    for (Index l = 0; l < known.cols(); ++l) {
        double sum = shares[0] * rows[0][l];
        for (int j = 1; j < blended_points; ++j) sum += shares[j] * rows[j][l];
        weights[l] = sum;
    }
}

}  // namespace

PLML_UNFUSED_KERNEL Matrix blend_weights(const NeighbourTable& nearest, const Matrix& known) {
    Matrix weights(nearest.size(), known.cols());
    for (Index i = 0; i < nearest.size(); ++i) blend_row(nearest.of(i), known, row_data(weights, i));
    return weights;
}

}  // namespace plml
