#include "core/learn/kernels/neighbour_kernels.h"

#include "core/base/simd.h"

#include <algorithm>

namespace plml {
namespace {

/// Gives the largest of the squared distances.
PLML_UNFUSED_KERNEL double measure(const Vector& query, const Matrix& columns, double* distances) {
    simd::Doubles largest{};
    const Index width = columns.cols();
    for (Index i = 0; i < width; i += simd::double_lanes) {
        simd::Doubles sum{};
        for (Index a = 0; a < query.size(); ++a) {
            const simd::Doubles difference = simd::at(columns.data() + a * width + i) - query[a];
            sum += difference * difference;
        }
        simd::at(distances + i) = sum;
        largest = sum > largest ? sum : largest;
    }
    return -simd::least(-largest);
}

PLML_KERNEL Index count_within(const std::vector<double>& distances, double limit) {
    // A comparison that holds is −1.
    auto counts = simd::Doubles{} < 0;
    for (std::size_t i = 0; i < distances.size(); i += simd::double_lanes)
        counts -= simd::at(&distances[i]) <= limit;
    return counts[0] + counts[1] + counts[2] + counts[3];
}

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

BallFinder::BallFinder(const Matrix& points, Index count)
    : size_(points.rows()),
      count_(count),
      columns_(points.row(0).transpose().replicate(1, simd::padded(size_))),
      distances_(columns_.cols()) {
    columns_.leftCols(size_) = points.transpose();
}

void BallFinder::find(const Vector& query, std::vector<int>& inside, std::vector<double>& weights) {
    // Counting is vector code, and sorting is not, so interpolation comes close to the edge first.
    double low = -1;
    double high = measure(query, columns_, distances_.data());
    std::fill(distances_.begin() + size_, distances_.end(), HUGE_VAL);
    Index below = 0;
    Index within = size_;
    for (int step = 0; step < 16 && within - below > 40; ++step) {
        // Aims a little past the edge, on the side that is still the farther.
        const Index aim = count_ + (within - count_ > count_ - below ? 10 : -10);
        const double share = static_cast<double>(aim - below) / static_cast<double>(within - below);
        const double middle = std::lerp(std::max(low, 0.0), high, std::clamp(share, 0.05, 0.95));
        const Index found = count_within(distances_, middle);
        (found < count_ ? low : high) = middle;
        (found < count_ ? below : within) = found;
    }
    inside.resize(within + 1);
    near_edge_.resize(within + 1);
    const double* distances = distances_.data();
    int* next = inside.data();
    for (int i = 0; i < size_; ++i) {
        *next = i;
        next += distances[i] <= high;
    }
    double* last = near_edge_.data();
    for (Index i = 0; i < within; ++i) {
        *last = distances[inside[i]];
        last += *last > low;
    }
    double* edge = near_edge_.data() + (count_ - 1 - below);
    std::nth_element(near_edge_.data(), edge, last);

    weights.resize(within + 1);
    Index kept = 0;
    for (Index i = 0; i < within; ++i) {
        weights[kept] = distances[inside[kept] = inside[i]];
        kept += weights[kept] < *edge;
    }
    inside.resize(kept);
    weights.resize(kept);
    auto values = Vector::Map(weights.data(), kept).array();
    values *= 1 / std::max(*edge, 1e-300);
    values = (1 - values * values.sqrt()).max(1e-16).cube();
}

PLML_UNFUSED_KERNEL Matrix blend_weights(const NeighbourTable& nearest, const Matrix& known) {
    Matrix weights(nearest.size(), known.cols());
    for (Index i = 0; i < nearest.size(); ++i) blend_row(nearest.of(i), known, row_data(weights, i));
    return weights;
}

}  // namespace plml
