#pragma once

#include "core/learn/plml/triplets.h"
#include "core/learn/solver.h"

namespace plml {

// The basis metrics M_l, one for each anchor, keep each point's targets near and its impostors farther away.
//
//   d_i²(x)   point i's squared distance to x, under its own metric Σ_l W_il M_l
//   i, j, k   a triplet: a point, one of its targets and one of its impostors (triplets.h)
//   A_ij      (x_i − x_j)(x_i − x_j)ᵀ, so that d_i²(x_j) = Σ_l W_il ⟨M_l, A_ij⟩
//   (B)₊      B without its negative eigenvalues
//
//   minimise   P(M) = α1 Σ_l ‖M_l‖² + Σ_ijk max(0, 1 + d_i²(x_j) − d_i²(x_k)) + α2 Σ_ij d_i²(x_j),   M_l ⪰ 0
//
// Write each max(0, v) as the largest γ_ijk v with γ_ijk in [0, 1]. For fixed γ the objective is then
// Σ γ + Σ_l (α1 ‖M_l‖² − ⟨M_l, B_l⟩), whose minimum has a closed form:
//
//   B_l        = Σ_ijk γ_ijk W_il (A_ik − A_ij) − α2 Σ_ij W_il A_ij
//   M_l        = (B_l)₊ / (2 α1)
//   dual       D(γ) = Σ γ − α1 Σ_l ‖M_l‖²
//   gradient   ∂D/∂γ_ijk = 1 + d_i²(x_j) − d_i²(x_k), under those M_l

enum MetricTerm { regulariser_term, hinge_term, pull_term };

struct MetricProblem {
    const Matrix& points;
    const Matrix& weights;
    const Triplets& triplets;
    double alpha1 = 1;
    double alpha2 = 1;
    /// Unless it is 0, all M_l act within one subspace of at most so many dimensions: that in which the
    /// impostors lie farthest beyond the targets.
    int rank = 0;
};

/// The pieces of the dual. `sums` always means the matrices B_l, packed, one in each row.
/// kernels/metric_kernels.cpp makes the passes over the points.
class MetricDual {
public:
    MetricDual(const MetricProblem& problem, Control control);

    const std::vector<int>& points() const { return points_; }

    /// The sums at γ = 0.
    Matrix pull_sums() const;
    /// Σ coefficient × W_il A_ij over the pairs. Those with a coefficient of 0 cost nothing.
    Matrix scatter(const Vector& coefficients) const;
    /// α1 Σ‖M_l‖². The dual's value is Σγ less this.
    double regulariser(const Matrix& sums) const;
    /// The closed form (B_l)₊ / 2α1: one d × d matrix in each row.
    Matrix basis(const Matrix& sums) const;
    /// The squared lengths, under that basis, of the pairs of some of `points()`.
    void measure(const Matrix& basis, std::span<const int> chosen, Vector& lengths) const;
    /// For each triplet, the dual's curvature along its multiplier, up to a common factor:
    /// c_ijk = max(‖A_ik − A_ij‖², 0.001 s⁴), where s² is the typical squared length of a pair.
    Vector curvatures() const;

private:
    const MetricProblem& problem_;
    std::vector<int> points_;
    Control control_;
    Index block_;
    Index anchor_block_;
};

// FISTA on the dual D. From the extrapolated point γ̂, with the gradient g there:
//
//   γ ← clamp(γ̂ + η g / c, 0, 1)
//
// Dividing by each triplet's curvature c lets short and long pairs converge together. The step η is accepted
// if, with Δ = γ − γ̂,
//
//   D(γ) ≥ D(γ̂) + ⟨g, Δ⟩ − Σ c Δ² / (2 η)
//
// and is shortened otherwise. It grows by a quarter after each iteration, and the momentum restarts when it
// points downhill. Since D ≤ optimum ≤ P, the solver stops when 1 − D / P is within the tolerance, taking the
// best D and the best P so far.
//
// On large problems, most points soon have all their γ held firmly at 0 or 1. Such settled points are left
// out of most iterations. P is only ever taken from an iteration that measures all points, so the gap stays a
// proof.

struct MetricSolution {
    Matrix basis;  ///< The best primal iterate: one d × d matrix in each row.
    Vector multipliers;
    SolverSummary summary;
};

/// Starts from `start`, or from γ = 0 if that is empty.
MetricSolution solve_metrics(const MetricProblem& problem, const Vector& start, const SolverOptions& options);

/// 0.05 s⁴ n / m, which keeps the regulariser in step with the data's scale, size and number of anchors.
double automatic_alpha1(double typical_squared_length, Index points, Index anchors);

}  // namespace plml
