#include "core/learn/class_scatter.h"

#include "core/base/linear_algebra.h"

#include <cmath>

namespace plml {

namespace {

Matrix scatter_of(const Matrix& rows) {
    Matrix sum = Matrix::Zero(rows.cols(), rows.cols());
    if (rows.cols() > 3) {
        add_scatter(rows, sum);
    } else {
        // A picture asks for this at thousands of pixels, where setting up a product takes longer than the
        // sums.
        for (Index a = 0; a < rows.cols(); ++a) {
            for (Index b = 0; b <= a; ++b) sum(a, b) = rows.col(a).dot(rows.col(b));
        }
    }
    return sum.selfadjointView<Eigen::Lower>();
}

}  // namespace

ClassScatter class_scatter(Matrix points, const std::vector<int>& labels, const std::vector<double>& weights,
                           int classes) {
    const Index d = points.cols();
    Matrix means = Matrix::Zero(classes, d);
    Vector sizes = Vector::Zero(classes);
    for (Index i = 0; i < points.rows(); ++i) {
        for (Index a = 0; a < d; ++a) means(labels[i], a) += weights[i] * points(i, a);
        sizes[labels[i]] += weights[i];
    }
    const double total = sizes.sum();
    const Vector mean = means.colwise().sum() / total;
    means = sizes.cwiseMax(1e-300).cwiseInverse().asDiagonal() * means;
    for (Index i = 0; i < points.rows(); ++i) {
        const double root = std::sqrt(weights[i]);
        for (Index a = 0; a < d; ++a) points(i, a) = root * (points(i, a) - means(labels[i], a));
    }
    return {scatter_of(points) / total,
            scatter_of(sizes.cwiseSqrt().asDiagonal() * (means.rowwise() - mean)) / total};
}

}  // namespace plml
