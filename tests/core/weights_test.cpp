#include "core/learn/kernels/weight_kernel.h"
#include "core/learn/plml/anchors.h"
#include "core/learn/plml/graph.h"
#include "core/learn/plml/weight_solver.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

#include <set>

namespace plml::test {

class WeightsTest : public QObject {
    Q_OBJECT

    /// The textbook projection, by sorting.
    static Vector sorted_projection(const Vector& v) {
        Vector sorted = v;
        std::ranges::sort(std::span(sorted.data(), sorted.size()), std::greater());
        double threshold = 0;
        for (Index k = 1; k <= v.size(); ++k) {
            const double candidate = (sorted.head(k).sum() - 1) / static_cast<double>(k);
            if (sorted[k - 1] > candidate) threshold = candidate;
        }
        return (v.array() - threshold).max(0);
    }

    static Graph graph_of(const Dataset& data, int k) {
        const auto points = std::make_shared<LabelledPoints>(LabelledPoints{data.values, data.labels});
        return build_graph(
            make_search(points)->search(
                {.queries = data.values, .count = k, .same_class = k, .queries_are_points = true}),
            k);
    }

    /// The objective just as the method states it.
    static double plain_objective(const WeightProblem& problem, const Matrix& w) {
        double sum = (problem.points - product(w, problem.anchors)).squaredNorm();
        for (Index i = 0; i < w.rows(); ++i) {
            for (Index l = 0; l < w.cols(); ++l)
                sum += problem.lambda1 * w(i, l) *
                       (problem.points.row(i) - problem.anchors.row(l)).squaredNorm();
            for (Index edge = problem.graph.first_edge[i]; edge < problem.graph.first_edge[i + 1]; ++edge) {
                sum += problem.lambda2 * problem.graph.similarities[edge] *
                       (w.row(i) - w.row(problem.graph.partners[edge])).squaredNorm() / 2;
            }
        }
        return sum;
    }

    static Matrix finite_difference_gradient(const WeightProblem& problem, const Matrix& w) {
        constexpr double step = 1e-4;
        Matrix gradient(w.rows(), w.cols());
        for (Index entry = 0; entry < w.size(); ++entry) {
            Matrix nudge = Matrix::Zero(w.rows(), w.cols());
            nudge(entry) = step;
            gradient(entry) =
                (plain_objective(problem, w + nudge) - plain_objective(problem, w - nudge)) / (2 * step);
        }
        return gradient;
    }

private slots:
    static void projection_equals_the_sorting_method() {
        Random random = random_for(1);
        for (int trial = 0; trial < 2000; ++trial) {
            Vector v = normal_matrix(1, Index{4} * (1 + random.below(8)), random) *
                       std::pow(10, random.uniform(-3, 2));
            if (trial % 3 == 0) v = v.array().round();
            const double threshold = simplex_threshold(v.data(), v.size(), v[random.below(v.size())] - 1);
            QVERIFY(((v.array() - threshold).max(0) - sorted_projection(v).array()).abs().maxCoeff() < 1e-12);
        }
    }

    static void step_and_certificate_follow_the_finite_difference_gradient_data() {
        QTest::addColumn<int>("anchors");
        for (const int anchors : {3, 11, 16, 20, 22, 30}) QTest::addRow("%d anchors", anchors) << anchors;
    }

    static void step_and_certificate_follow_the_finite_difference_gradient() {
        QFETCH(const int, anchors);
        Random random = random_for(anchors);
        const Dataset data = blobs(14, 3, 2, 2);
        const Matrix centres = normal_matrix(anchors, 3, random);
        const Graph graph = graph_of(data, 3);
        const WeightProblem problem{data.values, centres, graph, 0.7, 3};
        const Matrix start = simplex_rows(14, anchors, random);
        const Matrix gradient = finite_difference_gradient(problem, start);
        const WeightSolution one_step =
            solve_weights(problem, start, {.tolerance = 0, .max_iterations = 1}, WeightSteps::fista);

        const SolverStep first = one_step.summary.history.front();
        QVERIFY(close_to(first.objective(), plain_objective(problem, start), 1e-11));
        const double certificate = gradient.cwiseProduct(start).sum() - gradient.rowwise().minCoeff().sum();
        QVERIFY(close_to(first.gap, std::min(1.0, certificate / first.objective()), 1e-7));
        const Matrix centred = centres.rowwise() - centres.colwise().mean();
        const double curvature = symmetric_eigenvalues(product(centred.transpose(), centred))[0];
        for (Index i = 0; i < start.rows(); ++i) {
            const Vector expected = sorted_projection(
                start.row(i) - weight_step_factor * gradient.row(i) /
                                   (2 * (curvature + 2 * problem.lambda2 * graph.degrees[i])));
            QVERIFY((one_step.weights.row(i) - expected).norm() < 1e-7);
        }
    }

    static void relaxation_never_climbs_and_ends_where_fista_does_data() {
        step_and_certificate_follow_the_finite_difference_gradient_data();
    }

    static void relaxation_never_climbs_and_ends_where_fista_does() {
        QFETCH(const int, anchors);
        Random random = random_for(anchors);
        for (const auto& [lambda1, lambda2] :
             {std::pair{1.0, 10.0}, {0.0, 0.0}, {0.01, 300.0}, {50.0, 0.1}}) {
            const Dataset data = blobs(120, 1 + random.below(5), 2, anchors);
            const Matrix centres = data.values.topRows(anchors);
            const Graph graph = graph_of(data, 4);
            const WeightProblem problem{data.values, centres, graph, lambda1, lambda2};
            const WeightSolution relaxed =
                solve_weights(problem, {}, {.tolerance = 1e-5, .max_iterations = 20'000});
            const std::vector<SolverStep>& history = relaxed.summary.history;
            const double scale = history.front().objective();
            QVERIFY(close_to(scale, plain_objective(problem, nearest_anchor_weights(data.values, centres)),
                             1e-9));
            for (std::size_t i = 1; i < std::min<std::size_t>(history.size(), 20); ++i)
                QVERIFY(history[i].objective() <= history[i - 1].objective() + 1e-12 * scale);
            const WeightSolution fista =
                solve_weights(problem, {}, {.tolerance = 1e-5, .max_iterations = 20'000}, WeightSteps::fista);
            QVERIFY(std::abs(plain_objective(problem, relaxed.weights) -
                             plain_objective(problem, fista.weights)) < 2e-5 * scale);
        }
    }

    static void rows_that_change_together_are_never_neighbours() {
        for (const Index size : {300, 20'000}) {
            const Graph original = graph_of(blobs(size, 2, 3, 5), 6);
            const SweepOrder order = sweep_order(original);
            QCOMPARE(std::ssize(std::set(order.points.begin(), order.points.end())), size);
            std::vector<std::array<Index, 3>> turn_of;
            for (Index round = 0; round < std::ssize(order.rounds); ++round) {
                for (const SweepOrder::Patch& patch : order.rounds[round]) {
                    QCOMPARE(patch.front(), std::ssize(turn_of));
                    for (const Index end : patch) turn_of.resize(end, {round, patch.front(), end});
                }
            }
            QCOMPARE(std::ssize(turn_of), size);
            const Graph graph = renumbered(original, order.points);
            for (Index i = 0; i < size; ++i) {
                for (Index edge = graph.first_edge[i]; edge < graph.first_edge[i + 1]; ++edge) {
                    const auto& [round, patch, wave] = turn_of[graph.partners[edge]];
                    QVERIFY(round != turn_of[i][0] || (patch == turn_of[i][1] && wave != turn_of[i][2]));
                }
            }
        }
    }

    static void the_certificate_bounds_the_distance_from_the_optimum() {
        const Dataset data = blobs(80, 2, 2, 3);
        const Matrix centres = data.values.topRows(7);
        const Graph graph = graph_of(data, 5);
        const WeightProblem problem{data.values, centres, graph};
        const WeightSolution solution = solve_weights(problem, nearest_anchor_weights(data.values, centres),
                                                      {.tolerance = 1e-9, .max_iterations = 20'000});
        QCOMPARE(solution.summary.stop, Stop::converged);
        const double optimum = plain_objective(problem, solution.weights);
        for (const SolverStep& step : solution.summary.history)
            QVERIFY(step.objective() - optimum <= step.gap * step.objective() + 1e-9);
        QVERIFY(solution.weights.minCoeff() >= 0);
        QVERIFY((solution.weights.rowwise().sum().array() - 1).abs().maxCoeff() < 1e-12);
    }

    static void free_anchors_end_at_their_clusters_means_and_pinned_ones_stay() {
        const Dataset data = blobs(500, 2, 4, 9);
        const Matrix pin{{5, -5}};
        const AnchorSolution found =
            find_anchors({data.values, data.row_numbers, 6, 1, pin}, {.tolerance = 0, .max_iterations = 500});
        QCOMPARE(found.anchors.rows(), 6);
        const Matrix members = nearest_anchor_weights(data.values, found.anchors);
        for (Index l = 0; l < 6; ++l) {
            const Vector expected =
                l == found.pinned_at.at(0)
                    ? Vector(pin)
                    : Vector(product(members.col(l).transpose(), data.values) / members.col(l).sum());
            QVERIFY((found.anchors.row(l) - expected).norm() < 1e-12);
        }
    }
};

const bool weights_test = registered<WeightsTest>();

}  // namespace plml::test

#include "weights_test.moc"
