#include "core/search/distance_terms.h"

#include "core/base/linear_algebra.h"
#include "core/base/simd.h"
#include "core/data/dataset.h"
#include "core/search/form_kernel.h"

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

float QueryTerms::bound_limit(double reach) const {
    const double limit = std::sqrt(reach * scale) * (1 + 1e-6) + 1e-15;
    return limit < 1e15 ? static_cast<float>(limit) : std::numeric_limits<float>::infinity();
}

double QueryTerms::distance(const double* point, Index dimensions) {
    return form.size() == 0 ? squared_distance(point, position, dimensions)
                            : form_distance(form, point, position, dimensions, scratch.data());
}

DistanceTerms::DistanceTerms(const Matrix& points, Matrix basis)
    : centre_(rough_median(points)), basis_(std::move(basis)), basis_sizes_(basis_.rows()) {
    const double extent = points.size() > 0 ? (points.rowwise() - centre_).cwiseAbs().maxCoeff() : 0;
    unit_ = extent > 0 ? extent : 1;
    const Index d = points.cols();
    for (Index l = 0; l < basis_.rows(); ++l) {
        const Matrix metric = Matrix::Map(row_data(basis_, l), d, d);
        basis_sizes_[l] = metric.trace() / static_cast<double>(d);
        const Vector form = form_of(metric);
        if (l == 0) forms_.resize(basis_.rows(), form.size());
        forms_.row(l) = form;
    }
}

BallTerms DistanceTerms::of_ball(const Matrix& points, std::span<const int> rows) const {
    const Index d = centre_.size();
    const Index size = std::ssize(rows);
    // The members, and below them their centre.
    Matrix x(size + 1, d);
    x.topRows(size) = (gather_rows(points, rows).rowwise() - centre_) / unit_;
    x.row(size) = x.topRows(size).colwise().mean();
    Matrix terms(size + 1, count());
    terms.leftCols(d) = x;
    Vector radii = Vector::Zero(squares());
    const auto add_square = [&](Index square, const Matrix& mapped, double unit) {
        for (Index i = 0; i <= size; ++i) {
            terms(i, d + square) = mapped.row(i).dot(x.row(i)) / unit;
            radii[square] = std::max(radii[square],
                                     (mapped.row(i) - mapped.row(size)).dot(x.row(i) - x.row(size)) / unit);
        }
    };
    add_square(0, x, 1);
    for (Index l = 0; l < basis_.rows(); ++l)
        add_square(1 + l, product(x, Matrix::Map(row_data(basis_, l), d, d)), basis_sizes_[l]);
    // Under a metric, the Euclidean square only allows for rounding, and its factor is negative.
    if (basis_.rows() > 0) radii[0] = 0;
    return {terms.topRows(size), terms.row(size), radii};
}

QueryTerms DistanceTerms::of_query(const double* position, const double* weights) const {
    const Index d = centre_.size();
    const Index m = basis_.rows();
    const Vector q = (Vector::Map(position, d) - centre_) / unit_;
    const double error = static_cast<double>(count() + 4) * std::numeric_limits<float>::epsilon();
    QueryTerms query{.position = position, .factors = Vector(count()), .scale = 1 / (unit_ * unit_)};
    Vector mapped = q;
    if (m > 0) {
        query.form = mix_forms(forms_, weights);
        query.scratch = Vector::Zero(simd::padded(d));
        query.scratch.head(d) = q;
        const double size = basis_sizes_.dot(Vector::Map(weights, m));
        mapped = form_times(query.form, query.scratch, d).head(d) / size;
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
