#pragma once

#include "core/base/control.h"
#include "core/base/matrix.h"

#include <array>
#include <functional>
#include <numeric>
#include <string_view>
#include <vector>

// What the three iterative stages have in common.
namespace plml {

enum class Stop { converged, iteration_limit, cancelled };

constexpr std::string_view stop_name(Stop stop) {
    constexpr std::array names{"converged", "iteration limit", "cancelled"};
    return names.at(static_cast<std::size_t>(stop));
}

struct SolverStep {
    int iteration = 0;
    /// The parts of the objective, in the order of the formula in its solver's header. k-means has only one.
    std::array<double, 3> terms{};
    /// How far the objective can be above its optimum, as a share of the objective.
    double gap = 0;

    double objective() const { return std::accumulate(terms.begin(), terms.end(), 0.0); }
};

struct SolverSummary {
    std::vector<SolverStep> history;
    Stop stop = Stop::converged;

    SolverStep last() const { return history.empty() ? SolverStep{} : history.back(); }
};

/// `iterate` makes a copy of the current solution, so an observer pays only for those that it wants.
using StepObserver = std::function<void(const SolverSummary& so_far, const std::function<Matrix()>& iterate)>;

struct SolverOptions {
    double tolerance = 1e-3;
    int max_iterations = 1000;
    StepObserver observer;
    Control control;
};

/// Records a step, tells the observer, and returns whether the solver should stop, with the reason in
/// `summary`. Throws Cancelled.
bool record_step(const SolverStep& step, const std::function<Matrix()>& iterate, std::string_view activity,
                 const SolverOptions& options, SolverSummary& summary);

/// FISTA's sequence of extrapolation factors.
class Momentum {
public:
    double factor() const { return factor_; }
    void advance(bool restart);

private:
    double t_ = 1;
    double factor_ = 0;
};

}  // namespace plml
