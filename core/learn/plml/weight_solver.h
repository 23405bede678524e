#pragma once

#include "core/learn/plml/graph.h"
#include "core/learn/solver.h"

namespace plml {

/// Minimise ‖X − WU‖² + λ1 Σ W∘G + λ2 tr(WᵀLW), with each row of W on the simplex.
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
