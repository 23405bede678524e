#include "core/learn/plml/metric_dual.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"

#include <algorithm>

namespace plml {

MetricDual::MetricDual(const MetricProblem& problem, Control control)
    : problem_(problem),
      geometry_{problem.points, problem.weights, problem.triplets},
      order_(order_by_anchors(geometry_, control)),
      control_(std::move(control)),
      block_(std::clamp<Index>(1'000'000 / packed_size(problem.points.cols()), 16, 256)) {}

Matrix MetricDual::scatter(const Vector& coefficients) const {
    const Index n = problem_.points.rows();
    const Index m = problem_.weights.cols();
    const Index size = packed_size(problem_.points.cols());
    // Each part sums into matrices of its own, so large matrices allow few parts.
    const Index parts = std::clamp<Index>(200'000 / (m * size), 2, 16);
    const Index part_rows = std::max(block_, block_count(n, parts));
    std::vector<Matrix> sums(block_count(n, part_rows));
    parallel_blocks(n, part_rows, [&](Index first, Index last) {
        Matrix& sum = sums[first / part_rows] = Matrix::Zero(m, size);
        for (Index begin = first; begin < last; begin += block_) {
            control_.check();
            scatter_pairs(geometry_, coefficients.data(),
                          std::span(order_).subspan(begin, std::min(block_, last - begin)), sum);
        }
    });

    for (const Matrix& sum : std::span(sums).subspan(1)) sums[0] += sum;
    return std::move(sums[0]);
}

Matrix MetricDual::pull_sums() const {
    const Triplets& triplets = problem_.triplets;
    Vector coefficients = Vector::Zero(std::ssize(triplets.partners));
    for (Index i = 0; i < triplets.points(); ++i)
        coefficients.segment(triplets.first_pair[i], triplets.target_counts[i]).setConstant(-problem_.alpha2);
    return scatter(coefficients);
}

void MetricDual::for_anchors(const std::function<void(Index)>& body) const {
    parallel_blocks(problem_.weights.cols(), problem_.points.cols() <= 3 ? 64 : 1, control_, "",
                    [&](Index begin, Index end) {
                        for (Index l = begin; l < end; ++l) body(l);
                    });
}

double MetricDual::regulariser(const Matrix& sums) const {
    Vector norms(sums.rows());
    for_anchors([&](Index l) {
        norms[l] = symmetric_eigenvalues(unpack_lower(row_data(sums, l), problem_.points.cols()))
                       .cwiseMax(0)
                       .squaredNorm();
    });
    return norms.sum() / (4 * problem_.alpha1);
}

Matrix MetricDual::basis(const Matrix& sums) const {
    const Index d = problem_.points.cols();
    Matrix basis(sums.rows(), d * d);
    for_anchors([&](Index l) {
        const Matrix metric = positive_part(unpack_lower(row_data(sums, l), d)) / (2 * problem_.alpha1);
        basis.row(l) = Vector::Map(metric.data(), d * d);
    });
    return basis;
}

void MetricDual::measure(const Matrix& basis, std::span<const int> chosen, Vector& lengths) const {
    const Index d = problem_.points.cols();
    Matrix forms = Matrix::Zero(basis.rows(), packed_size(d));
    for (Index l = 0; l < basis.rows(); ++l)
        pack_form(Matrix::Map(row_data(basis, l), d, d), row_data(forms, l));
    parallel_blocks(std::ssize(chosen), block_, control_, "", [&](Index begin, Index end) {
        measure_pairs(geometry_, forms, chosen.subspan(begin, end - begin), lengths.data());
    });
}

Vector MetricDual::curvatures() const {
    const Matrix& points = problem_.points;
    const Triplets& triplets = problem_.triplets;
    const double typical = typical_squared_length(points, triplets, control_);
    Vector curvatures(triplets.size());
    parallel_blocks(points.rows(), block_, control_, "", [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            triplets.for_each(i, [&](Index triplet, Index target, Index impostor) {
                const auto near = points.row(i) - points.row(triplets.partners[target]);
                const auto far = points.row(i) - points.row(triplets.partners[impostor]);
                const double norm = std::pow(near.squaredNorm(), 2) + std::pow(far.squaredNorm(), 2) -
                                    2 * std::pow(near.dot(far), 2);
                curvatures[triplet] = std::max(norm, 1e-3 * typical * typical);
            });
        }
    });
    return curvatures;
}

}  // namespace plml
