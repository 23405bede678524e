#include "core/learn/plml/weight_solver.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/data/dataset.h"
#include "core/learn/kernels/anchor_distances.h"
#include "core/learn/kernels/weight_kernel.h"
#include "core/learn/plml/graph_order.h"

#include <algorithm>

namespace plml {
namespace {

constexpr std::string_view learning_weights = "Learning weights";

/// ‖U‖₂² with U centred: the curvature of the reconstruction term along the simplex.
double anchor_curvature(const Matrix& anchors) {
    Matrix scatter = Matrix::Zero(anchors.cols(), anchors.cols());
    add_scatter(anchors.rowwise() - anchors.colwise().mean(), scatter);
    return symmetric_eigenvalues(scatter)[0];
}

Matrix distances_to_anchors(const Matrix& points, const Matrix& anchors, const Control& control) {
    const AnchorDistances to_anchors(anchors);
    Matrix distances(points.rows(), to_anchors.width());
    parallel_blocks(points.rows(), 2048, control.silent(), "", [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) to_anchors.measure(row_data(points, i), row_data(distances, i));
    });
    return distances;
}

WeightTerms make_weight_terms(const WeightProblem& problem, const Control& control) {
    WeightTerms terms{problem.graph,
                      distances_to_anchors(problem.points, problem.anchors, control),
                      distances_to_anchors(problem.anchors, problem.anchors, control),
                      {},
                      problem.lambda1,
                      problem.lambda2};
    terms.between_anchors.rightCols(terms.between_anchors.cols() - problem.anchors.rows()).setZero();
    const double curvature = std::max(anchor_curvature(problem.anchors), 1e-100);
    for (const double degree : problem.graph.degrees)
        terms.steps.push_back(weight_step_factor / (2 * (curvature + problem.lambda2 * 2 * degree)));
    return terms;
}

WeightIterates first_iterates(const Matrix& start, const std::vector<int>& order, Index width,
                              const Control& control) {
    WeightIterates iterates{Matrix(start.rows(), width), Matrix(start.rows(), width),
                            Matrix(start.rows(), width)};
    parallel_blocks(start.rows(), 2048, control.silent(), "", [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            iterates.current.row(i).setZero();
            iterates.current.row(i).head(start.cols()) = start.row(order[i]);
            iterates.other.row(i) = iterates.descended.row(i) = iterates.current.row(i);
        }
    });
    return iterates;
}

WeightSums advance_all_weights(const WeightTerms& terms, WeightIterates& iterates, double momentum,
                               const Control& control) {
    const Index rows = iterates.current.rows();
    const Index block = std::clamp<Index>(rows / 8, 128, 1024);
    std::vector<WeightSums> parts(block_count(rows, block));
    parallel_blocks(rows, block, control.silent(), "", [&](Index begin, Index end) {
        parts[begin / block] = advance_weights(terms, iterates, momentum, begin, end);
    });
    WeightSums total;
    for (const WeightSums& part : parts) {
        for (std::size_t t = 0; t < total.terms.size(); ++t) total.terms[t] += part.terms[t];
        total.certificate += part.certificate;
        total.uphill += part.uphill;
    }
    return total;
}

SolverStep describe_weights(int iteration, const WeightSums& sums, double noise) {
    SolverStep step{iteration, sums.terms};
    for (double& term : step.terms) term = std::max(term, 0.0);
    // No objective is negative, so one within rounding of 0 is optimal.
    step.gap = step.objective() > noise ? std::min(sums.certificate / step.objective(), 1.0) : 0;
    return step;
}

}  // namespace

WeightSolution solve_weights(const WeightProblem& problem, const Matrix& start,
                             const SolverOptions& options) {
    const Index m = problem.anchors.rows();
    const std::vector<int> order = cache_friendly_order(problem.graph, options.control);
    const Graph graph = renumbered(problem.graph, order, options.control);
    const WeightTerms terms = make_weight_terms(
        {gather_rows(problem.points, order), problem.anchors, graph, problem.lambda1, problem.lambda2},
        options.control);
    WeightIterates iterates = first_iterates(start, order, terms.to_anchors.cols(), options.control);
    const auto current = [&] {
        Matrix weights(start.rows(), m);
        parallel_blocks(weights.rows(), 2048, options.control.silent(), "", [&](Index begin, Index end) {
            for (Index i = begin; i < end; ++i) weights.row(order[i]) = iterates.current.row(i).head(m);
        });
        return weights;
    };
    const double noise = 1e-12 * terms.to_anchors.rowwise().minCoeff().sum();

    WeightSolution solution;
    Momentum momentum;
    try {
        for (int iteration = 0;; ++iteration) {
            const WeightSums sums = advance_all_weights(terms, iterates, momentum.factor(), options.control);
            if (record_step(describe_weights(iteration, sums, noise), current, learning_weights, options,
                            solution.summary))
                break;
            iterates.current.swap(iterates.other);
            momentum.advance(sums.uphill > 0);
        }
        solution.weights = current();
    } catch (const Cancelled&) {
        solution.summary.stop = Stop::cancelled;
    }
    return solution;
}

}  // namespace plml
