#include "core/base/linear_algebra.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <cmath>

namespace plml {
namespace {

using SymmetricSolver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

/// Only for two dimensions: in three, the closed form loses half the digits where eigenvalues are close.
Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d> in_closed_form(const Eigen::Matrix2d& symmetric) {
    return Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d>().computeDirect(symmetric);
}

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

EigenPairs symmetric_eigen(const Matrix& symmetric) {
    const SymmetricSolver solver{Eigen::MatrixXd(symmetric)};
    return {solver.eigenvalues().reverse(), solver.eigenvectors().transpose().colwise().reverse()};
}

Vector symmetric_eigenvalues(const Matrix& symmetric) {
    if (symmetric.rows() == 2) return in_closed_form(symmetric).eigenvalues().reverse();
    return SymmetricSolver(Eigen::MatrixXd(symmetric), Eigen::EigenvaluesOnly).eigenvalues().reverse();
}

Matrix positive_part(const Matrix& symmetric) {
    if (symmetric.rows() == 2) {
        const auto solver = in_closed_form(symmetric);
        const Eigen::Matrix2d root =
            solver.eigenvectors() * solver.eigenvalues().cwiseMax(0).cwiseSqrt().asDiagonal();
        return root * root.transpose();
    }
    const EigenPairs pairs = symmetric_eigen(symmetric);
    const Index rank = (pairs.values.array() > 0).count();
    Matrix lower = Matrix::Zero(symmetric.rows(), symmetric.cols());
    add_scatter(pairs.values.head(rank).cwiseSqrt().asDiagonal() * pairs.vectors.topRows(rank), lower);
    return lower.selfadjointView<Eigen::Lower>();
}

Matrix whitening(const Matrix& covariance, double least_share) {
    const EigenPairs pairs = symmetric_eigen(covariance);
    const double least = least_share * pairs.values.mean();
    if (!(least > 1e-100)) return Matrix::Identity(covariance.rows(), covariance.cols());
    return pairs.values.cwiseMax(least).cwiseSqrt().cwiseInverse().asDiagonal() * pairs.vectors;
}

std::vector<int> largest_entries(const Vector& values, std::size_t most) {
    std::vector<int> order = index_range(values.size());
    std::ranges::stable_sort(order, std::greater(), [&](int i) { return values[i]; });
    order.resize(std::min(order.size(), most));
    return order;
}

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
