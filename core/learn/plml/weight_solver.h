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
// The solver begins with successive over-relaxation (SOR), which moves one row at a time and projects it onto
// the simplex:
//
//   W_i ← project(W_i − t_i ∇f(W)_i),   t_i = min(ω / h_i, 1.99 / (h_i + 2 c_i)),   h_i = 2 λ2 deg_i
//
// Here c_i = Σ_l G_il over the anchors whose weight can change, or ‖U‖₂² with U centred if that is less. So
// h_i + 2 c_i bounds the curvature along the step, and every step lowers f. The factor ω rises towards 2.
// An iteration is up to eight sweeps over the rows.
//
// Where that stalls, as it does at extreme λ, FISTA takes over. It steps all rows from the extrapolated point
// V, and restarts its momentum when that points uphill:
//
//   W_i ← project(V_i − t_i ∇f(V)_i),   t_i = 1.3 / (2 (‖U‖₂² + 2 λ2 deg_i))
//
// As f is convex, it is at most Σ_i (⟨∇f_i, W_i⟩ − min_l ∇f_il) above its optimum, and the solver stops when
// that is a small enough share of f. kernels/weight_kernel.h takes the steps.

struct WeightProblem {
    const Matrix& points;
    const Matrix& anchors;
    const Graph& graph;
    double lambda1 = 1;
    double lambda2 = 10;
};

struct WeightSolution {
    Matrix weights;
    SolverSummary summary;
};

enum class WeightSteps { relaxation, fista };

/// From `start`, whose rows are on the simplex, or from each point's nearest anchor if that is empty.
WeightSolution solve_weights(const WeightProblem& problem, const Matrix& start, const SolverOptions& options,
                             WeightSteps first_steps = WeightSteps::relaxation);

}  // namespace plml
