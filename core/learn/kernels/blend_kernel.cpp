#include "core/learn/kernels/blend_kernel.h"

#include "core/base/simd.h"

namespace plml {
namespace {

void blend_row(std::span<const Neighbour> nearest, const Matrix& known, double* __restrict weights) {
    const BlendShares shares = blend_shares(nearest);
    std::array<const double*, blended_points> rows;
    for (std::size_t j = 0; j < rows.size(); ++j)
        rows[j] = row_data(known, nearest[std::min(j, nearest.size() - 1)].point);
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
