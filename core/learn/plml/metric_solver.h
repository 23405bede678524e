#pragma once

#include "core/learn/plml/metric_dual.h"
#include "core/learn/solver.h"

namespace plml {

struct MetricSolution {
    Matrix basis;  ///< The best primal iterate: one d × d matrix in each row.
    Vector multipliers;
    SolverSummary summary;
};

/// FISTA on the dual, with backtracking and restart, from `start`, or from γ = 0 if that is empty.
MetricSolution solve_metrics(const MetricProblem& problem, const Vector& start, const SolverOptions& options);

/// 0.05 s⁴ n / m, which keeps the regulariser in step with the data's scale, size and number of anchors.
double automatic_alpha1(double typical_squared_length, Index points, Index anchors);

}  // namespace plml
