#pragma once

#include <Eigen/Core>

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

namespace plml {

using Index = Eigen::Index;
/// Row-major, because a row is a point and most loops walk one point at a time.
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::RowVectorXd;

inline const double* row_data(const Matrix& matrix, Index row) {
    return matrix.data() + row * matrix.cols();
}

inline double* row_data(Matrix& matrix, Index row) {
    return matrix.data() + row * matrix.cols();
}

inline bool same_matrix(const Matrix& a, const Matrix& b) {
    return a.rows() == b.rows() && a.cols() == b.cols() && a == b;
}

/// 0, 1, …, count − 1.
inline std::vector<int> index_range(Index count) {
    std::vector<int> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

/// The value that sorting would put at `rank`. Reorders the values.
inline double value_of_rank(std::vector<double>& values, Index rank) {
    std::ranges::nth_element(values, values.begin() + rank);
    return values[rank];
}

/// Of an even number of values, the larger of the middle two. Reorders the values, which are not empty.
inline double upper_median(std::vector<double>& values) {
    return value_of_rank(values, std::ssize(values) / 2);
}

/// The one definition of Euclidean distance, so that every search breaks ties alike.
inline double squared_distance(const double* a, const double* b, Index dimensions) {
    if (dimensions >= 8) return (Vector::Map(a, dimensions) - Vector::Map(b, dimensions)).squaredNorm();
    double sum = 0;
    for (Index i = 0; i < dimensions; ++i) sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

}  // namespace plml
