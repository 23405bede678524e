#pragma once

#include "core/base/matrix.h"

namespace plml {

/// One query's side of `DistanceTerms`.
struct QueryTerms {
    const double* position = nullptr;
    Vector factors;
    Matrix metric;        ///< Empty for the Euclidean one.
    double constant = 0;  ///< The part of the distance that depends on the query alone.
    double scale = 1;     ///< From a true squared distance to the units of the scores.

    /// A point whose score is above this is certainly farther than `reach`.
    float score_limit(double reach) const;
    double distance(const double* point, Index dimensions) const;
};

/// Writes a squared distance as a dot product of a point's terms with a query's factors:
///     (x − q)ᵀM(x − q) = Σ w_l xᵀM_l x − 2 xᵀMq + qᵀMq,     M = Σ w_l M_l.
/// The factors are lowered by the most that single precision can err, which makes the product a lower bound.
class DistanceTerms {
public:
    /// An empty `basis` stands for the Euclidean metric.
    DistanceTerms(const Matrix& points, Matrix basis);

    Index count() const { return centre_.size() + 1 + basis_.rows(); }
    Matrix of_points(const Matrix& points, std::span<const int> rows) const;
    QueryTerms of_query(const double* position, const double* weights) const;

private:
    Vector centre_;
    double unit_ = 1;
    Matrix basis_;
    Vector basis_sizes_;  ///< Each matrix's mean eigenvalue, by which its terms are kept near 1.
};

}  // namespace plml
