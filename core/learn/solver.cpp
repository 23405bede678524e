#include "core/learn/solver.h"

#include <algorithm>
#include <cmath>

namespace plml {

bool record_step(const SolverStep& step, const std::function<Matrix()>& iterate, std::string_view activity,
                 const SolverOptions& options, SolverSummary& summary) {
    summary.history.push_back(step);
    if (options.observer) options.observer(summary, iterate);
    // The gap falls about geometrically, so its logarithm makes a steady progress bar.
    const double by_gap = step.gap > options.tolerance ? std::log(step.gap) / std::log(options.tolerance) : 1;
    const double by_count = static_cast<double>(step.iteration) / options.max_iterations;
    options.control.report(activity, std::clamp(std::max(by_count, by_gap), 0.0, 1.0));

    if (step.gap <= options.tolerance) return true;
    options.control.check();
    if (step.iteration < options.max_iterations) return false;
    summary.stop = Stop::iteration_limit;
    return true;
}

void Momentum::advance(bool restart) {
    if (restart) t_ = 1;
    const double next = (1 + std::sqrt(1 + 4 * t_ * t_)) / 2;
    factor_ = (t_ - 1) / next;
    t_ = next;
}

}  // namespace plml
