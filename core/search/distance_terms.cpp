#include "core/search/distance_terms.h"

#include "core/base/linear_algebra.h"
#include "core/data/dataset.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace plml {
namespace {

/// An outlier drags the mean away from all the other points, and their differences would drown in rounding.
Vector rough_median(const Matrix& points) {
    const Index stride = std::max<Index>(1, points.rows() / 255);
    Vector median = Vector::Zero(points.cols());
    for (Index column = 0; column < points.cols() && points.rows() > 0; ++column) {
        std::vector<double> sample;
        for (Index row = 0; row < points.rows(); row += stride) sample.push_back(points(row, column));
        const auto middle = sample.begin() + std::ssize(sample) / 2;
        std::ranges::nth_element(sample, middle);
        median[column] = *middle;
    }
    return median;
}

}  // namespace

float QueryTerms::score_limit(double reach) const {
    const double limit = reach * scale - constant;
    // Room for rounding the limit itself, and for terms that underflow.
    const double raised = limit + 2e-7 * std::abs(limit) + 1e-30;
    return std::abs(raised) < 1e30 ? static_cast<float>(raised) : std::numeric_limits<float>::infinity();
}

double QueryTerms::distance(const double* point, Index dimensions) const {
    if (metric.size() == 0) return squared_distance(point, position, dimensions);
    const Vector difference = Vector::Map(point, dimensions) - Vector::Map(position, dimensions);
    double sum = 0;
    for (Index a = 0; a < dimensions; ++a) {
        sum += difference[a] *
               (2 * metric.row(a).head(a).dot(difference.head(a)) + metric(a, a) * difference[a]);
    }
    return std::max(sum, 0.0);
}

DistanceTerms::DistanceTerms(const Matrix& points, Matrix basis)
    : centre_(rough_median(points)), basis_(std::move(basis)), basis_sizes_(basis_.rows()) {
    const double extent = points.size() > 0 ? (points.rowwise() - centre_).cwiseAbs().maxCoeff() : 0;
    unit_ = extent > 0 ? extent : 1;
    const Index d = points.cols();
    for (Index l = 0; l < basis_.rows(); ++l) {
        basis_sizes_[l] = Matrix::Map(row_data(basis_, l), d, d).trace() / static_cast<double>(d);
    }
}

Matrix DistanceTerms::of_points(const Matrix& points, std::span<const int> rows) const {
    const Index d = centre_.size();
    const Matrix x = (gather_rows(points, rows).rowwise() - centre_) / unit_;
    Matrix terms(x.rows(), count());
    terms.leftCols(d) = x;
    terms.col(d) = x.rowwise().squaredNorm();
    for (Index l = 0; l < basis_.rows(); ++l) {
        const Matrix mapped = product(x, Matrix::Map(row_data(basis_, l), d, d));
        terms.col(d + 1 + l) = mapped.cwiseProduct(x).rowwise().sum() / basis_sizes_[l];
    }
    return terms;
}

QueryTerms DistanceTerms::of_query(const double* position, const double* weights) const {
    const Index d = centre_.size();
    const Index m = basis_.rows();
    const Vector q = (Vector::Map(position, d) - centre_) / unit_;
    const double error = static_cast<double>(count() + 4) * std::numeric_limits<float>::epsilon();
    QueryTerms query{.position = position, .factors = Vector(count()), .scale = 1 / (unit_ * unit_)};
    Vector mapped = q;
    if (m > 0) {
        query.metric = Matrix::Zero(d, d);
        for (Index l = 0; l < m; ++l) {
            if (weights[l] != 0) query.metric += weights[l] * Matrix::Map(row_data(basis_, l), d, d);
        }
        const double size = query.metric.trace() / static_cast<double>(d);
        for (Index a = 0; a < d; ++a) mapped[a] = query.metric.row(a).dot(q) / size;
        query.scale /= size;
        query.factors.tail(m) = Vector::Map(weights, m).cwiseProduct(basis_sizes_) * ((1 - error) / size);
    }
    // The cross term errs by at most error × 2 |x| |Mq| ≤ error × (|x|² + |Mq|²).
    query.factors.head(d) = (-2 * mapped).cwiseMax(-1e30).cwiseMin(1e30);
    query.factors[d] = (m > 0 ? 0 : 1 - error) - error;
    query.constant = (1 - error) * mapped.dot(q) - error * mapped.squaredNorm();
    return query;
}

}  // namespace plml
