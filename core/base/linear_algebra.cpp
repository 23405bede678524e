#include "core/base/linear_algebra.h"

#include <Eigen/Eigenvalues>

namespace plml {

using SymmetricSolver = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>;

EigenPairs symmetric_eigen(const Matrix& symmetric) {
    const SymmetricSolver solver{Eigen::MatrixXd(symmetric)};
    return {solver.eigenvalues().reverse(), solver.eigenvectors().transpose().colwise().reverse()};
}

Vector symmetric_eigenvalues(const Matrix& symmetric) {
    return SymmetricSolver(Eigen::MatrixXd(symmetric), Eigen::EigenvaluesOnly).eigenvalues().reverse();
}

Matrix positive_part(const Matrix& symmetric) {
    const EigenPairs pairs = symmetric_eigen(symmetric);
    const Index rank = (pairs.values.array() > 0).count();
    Matrix lower = Matrix::Zero(symmetric.rows(), symmetric.cols());
    add_scatter(pairs.values.head(rank).cwiseSqrt().asDiagonal() * pairs.vectors.topRows(rank), lower);
    return lower.selfadjointView<Eigen::Lower>();
}

Matrix product(const Matrix& a, const Matrix& b) {
    return a * b;
}

void add_scatter(const Matrix& rows, Matrix& sum) {
    if (rows.size() > 0) sum.selfadjointView<Eigen::Lower>().rankUpdate(rows.transpose());
}

}  // namespace plml
