#include "core/base/linear_algebra.h"
#include "core/base/matrix.h"
#include "core/base/parallel.h"
#include "core/base/simd.h"
#include "core/learn/pair_loss.h"

namespace plml {
namespace {

// The rows of `mapped` and `forces` are padded to whole vectors.

/// The squared distances from a point to its partners.
PLML_KERNEL void measure_partners(const Matrix& mapped, Index point, std::span<const int> partners,
                                  double* distances) {
    const double* own = row_data(mapped, point);
    for (const int partner : partners) {
        const double* other = row_data(mapped, partner);
        simd::Doubles sum{};
        for (Index a = 0; a < mapped.cols(); a += simd::double_lanes) {
            const simd::Doubles difference = simd::at(own + a) - simd::at(other + a);
            sum += difference * difference;
        }
        *distances++ = simd::sum(sum);
    }
}

/// For each partner k, adds slope × (z_point − z_k) to the point's force, and takes it from the partner's.
PLML_KERNEL void add_pair_forces(const Matrix& mapped, Index point, std::span<const int> partners,
                                 const double* slopes, Matrix& forces) {
    for (const int partner : partners) {
        const double slope = *slopes++;
        if (slope == 0) continue;
        for (Index a = 0; a < mapped.cols(); a += simd::double_lanes) {
            const simd::Doubles force =
                slope * (simd::at(row_data(mapped, point) + a) - simd::at(row_data(mapped, partner) + a));
            simd::at(row_data(forces, point) + a) += force;
            simd::at(row_data(forces, partner) + a) -= force;
        }
    }
}

}  // namespace

LossValue PairLoss::evaluate(const Matrix& map, Matrix& gradient) const {
    const Matrix& points = set_.points();
    const Index n = points.rows();
    const Index d = points.cols();
    Matrix padded_map = Matrix::Zero(d, simd::padded(d));
    padded_map.leftCols(d) = map.transpose();
    Matrix mapped(n, padded_map.cols());
    parallel_blocks(n, 512, [&](Index begin, Index end) {
        mapped.middleRows(begin, end - begin) = product(points.middleRows(begin, end - begin), padded_map);
    });

    // A pair pulls on both its ends, so each part needs forces of its own.
    const Index part_rows = block_count(n, n * d < 300'000 ? 2 : 4);
    std::vector<LossValue> values(block_count(n, part_rows));
    std::vector<Matrix> forces(values.size());
    parallel_blocks(n, part_rows, [&](Index begin, Index end) {
        Matrix& own = forces[begin / part_rows] = Matrix::Zero(n, mapped.cols());
        LossValue sum;
        std::vector<double> pairs;
        for (Index i = begin; i < end; ++i) {
            pairs.resize(partners_[i].size());
            measure_partners(mapped, i, partners_[i], pairs.data());
            sum += of_point(i, pairs);
            add_pair_forces(mapped, i, partners_[i], pairs.data(), own);
        }
        values[begin / part_rows] = sum;
    });
    gradient = parallel_sum(n, part_rows, {}, [&](Index begin, Index end) -> Matrix {
        Matrix sum = forces[0].block(begin, 0, end - begin, d);
        for (const Matrix& more : std::span(forces).subspan(1)) sum += more.block(begin, 0, end - begin, d);
        return 2 * product(sum.transpose(), points.middleRows(begin, end - begin));
    });
    LossValue total;
    for (const LossValue& value : values) total += value;
    return total;
}

}  // namespace plml
