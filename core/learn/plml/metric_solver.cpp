#include "core/learn/plml/metric_solver.h"

#include <algorithm>

namespace plml {
namespace {

constexpr double step_growth = 1.25;

struct DualPoint {
    Vector multipliers;
    Matrix sums;
};

class DualAscent {
public:
    DualAscent(const MetricProblem& problem, const Vector& start, const Control& control)
        : control_(control),
          dual_(problem, control),
          curvatures_(dual_.curvatures()),
          current_{start, dual_.pull_sums()} {
        if (start.size() == 0) {
            current_.multipliers = Vector::Zero(problem.triplets.size());
        } else {
            current_.sums += dual_.sums_change(start);
        }
        value_ = current_.multipliers.sum() - dual_.regulariser(current_.sums);
        ahead_ = current_;
        // A first guess, from how many triplets share each entry of the metrics. Backtracking corrects it.
        const double crowding =
            static_cast<double>(problem.triplets.size()) / static_cast<double>(current_.sums.size());
        step_ = 2 * problem.alpha1 / std::max(1.0, crowding / 8);
        least_step_ = 1e-20 * step_;
    }

    /// The primal solution and the gradient at the extrapolated point.
    MetricDual::Evaluation evaluate() const { return dual_.evaluate(ahead_.sums); }
    double value() const { return value_; }
    /// Whether rounding errors have shrunk the step to nothing, as they do when lengths differ absurdly.
    bool is_stuck() const { return step_ < least_step_; }
    Vector take_multipliers() { return std::move(current_.multipliers); }

    void advance(const MetricDual::Evaluation& here) {
        DualPoint next = backtrack(here);
        control_.check();
        const Vector moved = next.multipliers - current_.multipliers;
        momentum_.advance((next.multipliers - ahead_.multipliers).cwiseProduct(curvatures_).dot(moved) < 0);
        control_.check();
        ahead_.multipliers = next.multipliers + momentum_.factor() * moved;
        ahead_.sums = next.sums + momentum_.factor() * (next.sums - current_.sums);
        current_ = std::move(next);
        step_ *= step_growth;
    }

private:
    /// Shortens the step until the dual rises by what its quadratic model promises.
    DualPoint backtrack(const MetricDual::Evaluation& here) {
        const double value_ahead = ahead_.multipliers.sum() - here.terms[regulariser_term];
        const double rounding = 1e-12 * (std::abs(value_ahead) + here.terms[regulariser_term]);
        for (;;) {
            DualPoint next{(ahead_.multipliers + step_ * here.gradient.cwiseQuotient(curvatures_))
                               .cwiseMax(0)
                               .cwiseMin(1)};
            control_.check();
            next.sums = current_.sums + dual_.sums_change(next.multipliers - current_.multipliers);
            value_ = next.multipliers.sum() - dual_.regulariser(next.sums);
            const auto change = next.multipliers - ahead_.multipliers;
            const double shortfall = value_ahead + here.gradient.dot(change) - value_;
            const double allowed = change.cwiseAbs2().dot(curvatures_) / (2 * step_);
            if (!(shortfall > allowed + rounding) || is_stuck()) return next;
            // Straight to the curvature that was met, since each attempt costs a pass over the points.
            step_ *= std::clamp(0.8 * allowed / shortfall, 1e-3, 0.5);
        }
    }

    /// Asked between the passes over all triplets, which take long when there are millions.
    Control control_;
    MetricDual dual_;
    Vector curvatures_;
    DualPoint current_;
    DualPoint ahead_;
    Momentum momentum_;
    double value_ = 0;
    double step_ = 0;
    double least_step_ = 0;
};

}  // namespace

MetricSolution solve_metrics(const MetricProblem& problem, const Vector& start,
                             const SolverOptions& options) {
    const Index d = problem.points.cols();
    MetricSolution best{.basis = Matrix::Zero(problem.weights.cols(), d * d)};
    // With every metric 0, each triplet violates its margin by 1.
    SolverStep step{.terms = {0, static_cast<double>(problem.triplets.size()), 0}};
    try {
        DualAscent ascent(problem, start, options.control.silent());
        double best_dual = 0;
        for (;; ++step.iteration) {
            const MetricDual::Evaluation here = ascent.evaluate();
            if (SolverStep{.terms = here.terms}.objective() < step.objective()) {
                step.terms = here.terms;
                best.basis = here.basis;
            }
            best_dual = std::max(best_dual, ascent.value());
            step.gap = step.objective() > 0 ? std::max(0.0, 1 - best_dual / step.objective()) : 0;
            if (record_step(step, [&] { return best.basis; }, "Learning metrics", options, best.summary))
                break;
            ascent.advance(here);
        }
        best.multipliers = ascent.take_multipliers();
    } catch (const Cancelled&) {
        best.summary.stop = Stop::cancelled;
    }
    return best;
}

double automatic_alpha1(double typical_squared_length, Index points, Index anchors) {
    const double alpha1 = 0.05 * std::pow(typical_squared_length, 2) * static_cast<double>(points) /
                          static_cast<double>(anchors);
    return std::max(alpha1, 1e-140);
}

}  // namespace plml
