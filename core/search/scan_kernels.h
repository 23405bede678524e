#pragma once

#include "core/base/matrix.h"

#include <array>
#include <cstddef>

namespace plml {

/// One query's side of `DistanceTerms`.
struct QueryTerms {
    const double* position = nullptr;
    Vector factors;
    Vector form;  ///< Of its metric. Empty for the Euclidean one.
    Vector scratch;
    /// The factors and the constant in double precision, with nothing taken off. Empty for the Euclidean
    /// metric.
    Vector exact_factors;
    double exact_constant = 0;
    double constant = 0;  ///< The part of the distance that depends on the query alone.
    double scale = 1;     ///< From a true squared distance to the units of the scores.

    /// A point whose score is above this is certainly farther than `reach`.
    float score_limit(double reach) const;
    /// A ball whose bound is above this is certainly farther than `reach`.
    float bound_limit(double reach) const;
    /// `terms` are the point's, and are read only under a metric.
    double distance(const double* point, Index dimensions, const double* terms);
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

// Both kernels take dot products of six rows of terms with a panel, which holds [terms][panel_points] values.

inline constexpr std::ptrdiff_t panel_points = 16;
inline constexpr std::ptrdiff_t group_size = 6;

using GroupRows = std::array<const float*, group_size>;

struct PanelHits {
    /// For each query of a group, a bit for each point of the panel.
    std::array<unsigned, group_size> bits;
    std::array<std::array<float, panel_points>, group_size> scores;
};

/// Scores a group of queries against panels [first, last). Stops at the first panel in which some score is
/// not above its query's limit, and returns that panel with its `hits`; else returns `last`.
std::ptrdiff_t screen_panels(const GroupRows& queries, const float* limits, const float* panels,
                             std::ptrdiff_t terms, std::ptrdiff_t first, std::ptrdiff_t last,
                             PanelHits& hits);

/// Consecutive balls, each with a row of `terms` values for its centre and of `squares` for its radius.
struct BallRows {
    const float* centres;
    const float* radii;
    std::ptrdiff_t count;
    std::ptrdiff_t terms;
    std::ptrdiff_t squares;
};

/// For each query of a panel, the ball with the nearest centre.
struct NearestCentres {
    std::array<float, panel_points> distances;
    std::array<float, panel_points> balls;
};

/// Writes a lower bound of each query's distance to each ball, with `stride` values between balls. The panel
/// of queries holds their factors, and then their constants.
NearestCentres bound_balls(const float* queries, const BallRows& balls, float* bounds, std::ptrdiff_t stride);

/// Lists the queries whose bound is within their limit, and returns how many there are. `count` is a whole
/// number of panels.
std::ptrdiff_t list_within_limits(const float* bounds, const float* limits, std::ptrdiff_t count,
                                  int* queries);

}  // namespace plml
