#pragma once

#include "core/base/matrix.h"

namespace plml {

/// One query's side of `DistanceTerms`.
struct QueryTerms {
    const double* position = nullptr;
    Vector factors;
    Vector form;  ///< Of its metric. Empty for the Euclidean one.
    Vector scratch;
    double constant = 0;  ///< The part of the distance that depends on the query alone.
    double scale = 1;     ///< From a true squared distance to the units of the scores.

    /// A point whose score is above this is certainly farther than `reach`.
    float score_limit(double reach) const;
    /// A ball whose bound is above this is certainly farther than `reach`.
    float bound_limit(double reach) const;
    double distance(const double* point, Index dimensions);
};

struct BallTerms {
    Matrix members;
    Vector centre;
    /// For each square term, its largest value on a member's offset from the centre. Under a query's factors
    /// they add up to no less than the ball's squared radius.
    Vector radii;
};

/// Writes a squared distance as a dot product of a point's terms with a query's factors:
///     (x − q)ᵀM(x − q) = Σ w_l xᵀM_l x − 2 xᵀMq + qᵀMq,     M = Σ w_l M_l.
/// The factors are lowered by the most that single precision can err, which makes the product a lower bound.
class DistanceTerms {
public:
    /// An empty `basis` stands for the Euclidean metric.
    DistanceTerms(const Matrix& points, Matrix basis);

    Index count() const { return centre_.size() + 1 + basis_.rows(); }
    /// How many of the terms, at the end, are squares.
    Index squares() const { return 1 + basis_.rows(); }
    BallTerms of_ball(const Matrix& points, std::span<const int> rows) const;
    QueryTerms of_query(const double* position, const double* weights) const;

private:
    Vector centre_;
    double unit_ = 1;
    Matrix basis_;
    Matrix forms_;
    Vector basis_sizes_;  ///< Each matrix's mean eigenvalue, by which its terms are kept near 1.
};

}  // namespace plml
