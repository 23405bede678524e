#include "core/learn/plml/weight_solver.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/data/dataset.h"
#include "core/learn/kernels/weight_kernel.h"
#include "core/learn/plml/anchors.h"

#include <algorithm>

namespace plml {
namespace {

constexpr std::string_view learning_weights = "Learning weights";

Matrix distances_to_anchors(const Matrix& points, const Matrix& anchors, const Control& control) {
    const AnchorDistances to_anchors(anchors);
    Matrix distances(points.rows(), to_anchors.width());
    parallel_each(points.rows(), 2048, control,
                  [&](Index i) { to_anchors.measure(row_data(points, i), row_data(distances, i)); });
    return distances;
}

WeightTerms make_weight_terms(const WeightProblem& problem, const Control& control) {
    // ‖U‖₂² with U centred is the curvature of the reconstruction term along the simplex.
    Matrix scatter = Matrix::Zero(problem.anchors.cols(), problem.anchors.cols());
    add_scatter(problem.anchors.rowwise() - problem.anchors.colwise().mean(), scatter);
    WeightTerms terms{problem.graph,
                      distances_to_anchors(problem.points, problem.anchors, control),
                      distances_to_anchors(problem.anchors, problem.anchors, control),
                      std::max(symmetric_eigenvalues(scatter)[0], 1e-100),
                      problem.lambda1,
                      problem.lambda2};
    terms.between_anchors.rightCols(terms.between_anchors.cols() - problem.anchors.rows()).setZero();
    return terms;
}

/// Keeps the rows in the order of its sweeps, and padded to whole vectors.
class WeightDescent {
public:
    WeightDescent(const WeightProblem& problem, const Matrix& start, const Control& control)
        : control_(control.silent()),
          anchors_(problem.anchors.rows()),
          order_(sweep_order(problem.graph, control)),
          graph_(renumbered(problem.graph, order_.points, control)),
          terms_(make_weight_terms({gather_rows(problem.points, order_.points), problem.anchors, graph_,
                                    problem.lambda1, problem.lambda2},
                                   control)) {
        // A large matrix takes long to fill, so even that listens for a cancel.
        Matrix& weights = iterates_.current;
        weights.resize(rows(), terms_.to_anchors.cols());
        parallel_each(rows(), 2048, control_, [&](Index i) {
            weights.row(i).setZero();
            const auto distances = terms_.to_anchors.row(i);
            if (start.size() > 0) {
                weights.row(i).head(anchors_) = start.row(order_.points[i]);
            } else {
                weights(i, std::ranges::min_element(distances) - distances.begin()) = 1;
            }
        });
    }

    /// An objective this small is rounding error.
    double noise() const { return 1e-12 * terms_.to_anchors.rowwise().minCoeff().sum(); }

    Matrix weights() const {
        Matrix weights(rows(), anchors_);
        parallel_each(rows(), 2048, control_, [&](Index i) {
            weights.row(order_.points[i]) = iterates_.current.row(i).head(anchors_);
        });
        return weights;
    }

    /// Ends the descent, and makes room for the result first.
    Matrix take_weights() {
        for (Matrix* matrix : {&terms_.to_anchors, &iterates_.other, &iterates_.descended})
            *matrix = Matrix();
        return weights();
    }

    bool is_relaxing() const { return iterates_.other.size() == 0; }

    void go_over_to_fista() {
        for (Matrix* copy : {&iterates_.other, &iterates_.descended}) {
            copy->resizeLike(iterates_.current);
            parallel_each(rows(), 2048, control_, [&](Index i) { copy->row(i) = iterates_.current.row(i); });
        }
    }

    /// FISTA works out its next iterate in the same pass.
    WeightSums judge() {
        const Index block = std::clamp<Index>(rows() / 8, 128, 1024);
        std::vector<WeightSums> parts(block_count(rows(), block));
        parallel_blocks(rows(), block, control_, "", [&](Index begin, Index end) {
            parts[begin / block] = is_relaxing()
                                       ? judge_weights(terms_, iterates_.current, begin, end)
                                       : advance_weights(terms_, iterates_, momentum_.factor(), begin, end);
        });
        WeightSums total;
        for (const WeightSums& part : parts) {
            for (std::size_t t = 0; t < total.terms.size(); ++t) total.terms[t] += part.terms[t];
            total.certificate += part.certificate;
            total.uphill += part.uphill;
        }
        return total;
    }

    void step(const WeightSums& judged) {
        if (is_relaxing()) {
            // Few at first, when the picture changes most.
            for (int left = std::clamp(sweeps_ / 3, 1, 8); left > 0; --left) sweep();
        } else {
            iterates_.current.swap(iterates_.other);
            momentum_.advance(judged.uphill > 0);
        }
    }

private:
    Index rows() const { return std::ssize(order_.points); }

    /// A problem that takes k sweeps is best served by an ω near 2 − 8 / k.
    void sweep() {
        const double factor = 2 - 8.0 / (16 + sweeps_++);
        for (const std::vector<SweepOrder::Patch>& round : order_.rounds) {
            parallel_each(std::ssize(round), 1, control_, [&](Index patch) {
                relax_weights(terms_, iterates_.current, factor, round[patch]);
            });
        }
    }

    Control control_;
    Index anchors_;
    SweepOrder order_;
    Graph graph_;
    WeightTerms terms_;
    WeightIterates iterates_;
    Momentum momentum_;
    int sweeps_ = 0;
};

/// Whether the gap falls more slowly than it would under FISTA.
bool stalls(const std::vector<SolverStep>& history) {
    constexpr std::size_t patience = 20;
    return history.size() > patience && history.back().gap > 0.7 * history[history.size() - 5].gap;
}

SolverStep describe_weights(int iteration, const WeightSums& sums, double noise) {
    SolverStep step{iteration, sums.terms};
    for (double& term : step.terms) term = std::max(term, 0.0);
    // No objective is negative, so one within rounding of 0 is optimal.
    step.gap = step.objective() > noise ? std::min(sums.certificate / step.objective(), 1.0) : 0;
    return step;
}

}  // namespace

WeightSolution solve_weights(const WeightProblem& problem, const Matrix& start, const SolverOptions& options,
                             WeightSteps first_steps) {
    WeightSolution solution;

    WeightDescent descent(problem, start, options.control);
    const double noise = descent.noise();
    for (int iteration = 0;; ++iteration) {
        if (descent.is_relaxing() && (first_steps == WeightSteps::fista || stalls(solution.summary.history)))
            descent.go_over_to_fista();
        const WeightSums sums = descent.judge();
        if (record_step(
                describe_weights(iteration, sums, noise), [&] { return descent.weights(); }, learning_weights,
                options, solution.summary))
            break;
        descent.step(sums);
    }
    solution.weights = descent.take_weights();
    return solution;
}

}  // namespace plml
