#pragma once

#include "core/base/matrix.h"

#include <vector>

// Eigen's solvers and large products are slow to compile, so they are instantiated here alone.

namespace plml {

struct EigenPairs {
    Vector values;   ///< Largest first.
    Matrix vectors;  ///< One in each row.
};

/// These three read only the lower triangle.
EigenPairs symmetric_eigen(const Matrix& symmetric);
Vector symmetric_eigenvalues(const Matrix& symmetric);
/// The nearest positive semidefinite matrix: the same, without its negative eigenvalues.
Matrix positive_part(const Matrix& symmetric);

/// Rows that turn a covariance into the identity. Variances below `least_share` of their mean count as that
/// much, which leaves well-posed data alone. A covariance of 0 gives the identity.
Matrix whitening(const Matrix& covariance, double least_share);

/// The positions of the `most` largest values, largest first.
std::vector<int> largest_entries(const Vector& values, std::size_t most);

Matrix product(const Matrix& a, const Matrix& b);
/// Adds rowsᵀ rows to the lower triangle of `sum`.
void add_scatter(const Matrix& rows, Matrix& sum);

/// The two parts of a weighted covariance: within the classes, and between their means.
struct ClassScatter {
    Matrix within;
    Matrix between;
};

/// `weights` are not negative, and not all 0.
ClassScatter class_scatter(Matrix points, const std::vector<int>& labels, const std::vector<double>& weights,
                           int classes);

}  // namespace plml
