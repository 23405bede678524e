#pragma once

#include "core/learn/plml/graph.h"
#include "core/learn/solver.h"

namespace plml {

// The weights W write each point as a convex mix of the anchors.
//
//   X, U   the n points x_i and the m anchors u_l, in rows
//   G      the squared distances between them: G_il = ‖x_i − u_l‖²
//   L      the Laplacian of the neighbour graph (graph.h), whose degrees are deg_i
//
//   minimise   f(W) = ‖X − WU‖² + λ1 Σ_il W_il G_il + λ2 tr(WᵀLW),   each row of W on the simplex
//   gradient   ∇f   = 2 (WU − X) Uᵀ + λ1 G + 2 λ2 L W
//
// FISTA steps from the extrapolated point V, and projects each row onto the simplex:
//
//   W_i ← project(V_i − t_i ∇f(V)_i),   t_i = 1.3 / (2 (‖U‖₂² + 2 λ2 deg_i)),   with U centred
//
// The denominator bounds the curvature of f in row i. The momentum restarts when it points uphill. As f is
// convex, it is at most Σ_i (⟨∇f_i, W_i⟩ − min_l ∇f_il) above its optimum, and the solver stops when that is
// a small enough share of f. kernels/weight_kernel.h does one iteration.

struct WeightProblem {
    const Matrix& points;
    const Matrix& anchors;
    const Graph& graph;
    double lambda1 = 1;
    double lambda2 = 10;
};

struct WeightSolution {
    Matrix weights;  ///< Empty if it was cancelled.
    SolverSummary summary;
};

/// Times 1 / curvature, FISTA's usual step. On a quadratic, momentum is stable up to 4/3.
inline constexpr double weight_step_factor = 1.3;

/// FISTA from `start`, whose rows are on the simplex.
WeightSolution solve_weights(const WeightProblem& problem, const Matrix& start, const SolverOptions& options);

}  // namespace plml
