#include "core/base/linear_algebra.h"

#include "core/base/product_kernel.h"

#include <Eigen/Eigenvalues>

#include <algorithm>
#include <numeric>

namespace plml {

namespace {

using SymmetricSolver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

/// Only for two dimensions: in three, the closed form loses half the digits where eigenvalues are close.
Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d> in_closed_form(const Eigen::Matrix2d& symmetric) {
    return Eigen::SelfAdjointEigenSolver<Eigen::Matrix2d>().computeDirect(symmetric);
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
    std::vector<int> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int i) { return values[i]; });
    order.resize(std::min(order.size(), most));
    return order;
}

Matrix product(const Matrix& a, const Matrix& b) {
    if (a.rows() < 6 || std::min(a.cols(), b.cols()) < 8) return a.lazyProduct(b);
    Matrix sum = Matrix::Zero(a.rows(), b.cols());
    add_product({a.data(), a.rows(), a.cols(), a.cols(), 1}, {b.data(), b.rows(), b.cols(), b.cols(), 1},
                false, sum.data());
    return sum;
}

void add_scatter(const Matrix& rows, Matrix& sum) {
    add_product({rows.data(), rows.cols(), rows.rows(), 1, rows.cols()},
                {rows.data(), rows.rows(), rows.cols(), rows.cols(), 1}, true, sum.data());
}

}  // namespace plml
