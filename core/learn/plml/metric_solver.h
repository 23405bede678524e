#pragma once

#include "core/learn/plml/metric_dual.h"
#include "core/learn/solver.h"

namespace plml {

// FISTA on the dual D of metric_dual.h. From the extrapolated point γ̂, with the gradient g there:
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
