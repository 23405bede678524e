#include "core/learn/kernels/anchor_distances.h"

#include "core/base/parallel.h"
#include "core/base/simd.h"

namespace plml {
namespace {

PLML_KERNEL Index measure_anchors(const double* point, const double* columns, Index dimensions, Index width,
                                  double* distances) {
    simd::Doubles least = simd::Doubles{} + std::numeric_limits<double>::infinity();
    simd::Doubles where{};
    for (Index l = 0; l < width; l += simd::double_lanes) {
        simd::Doubles sum{};
        for (Index a = 0; a < dimensions; ++a) {
            const simd::Doubles difference = simd::at(columns + a * width + l) - point[a];
            sum += difference * difference;
        }
        simd::at(distances + l) = sum;
        where = sum < least ? simd::Doubles{0, 1, 2, 3} + static_cast<double>(l) : where;
        least = sum < least ? sum : least;
    }
    const simd::Doubles nowhere = simd::Doubles{} + static_cast<double>(width);
    return static_cast<Index>(simd::least(least == simd::least(least) ? where : nowhere));
}

}  // namespace

AnchorDistances::AnchorDistances(const Matrix& anchors)
    : columns_(Matrix::Constant(anchors.cols(), simd::padded(anchors.rows()), 1e70)) {
    columns_.leftCols(anchors.rows()) = anchors.transpose();
}

Index AnchorDistances::measure(const double* point, double* distances) const {
    return measure_anchors(point, columns_.data(), columns_.rows(), width(), distances);
}

Matrix nearest_anchor_weights(const Matrix& points, const Matrix& anchors) {
    const AnchorDistances to_anchors(anchors);
    Matrix weights = Matrix::Zero(points.rows(), anchors.rows());
    parallel_blocks(points.rows(), 2048, [&](Index begin, Index end) {
        std::vector<double> distances(to_anchors.width());
        for (Index i = begin; i < end; ++i)
            weights(i, to_anchors.measure(row_data(points, i), distances.data())) = 1;
    });
    return weights;
}

}  // namespace plml
