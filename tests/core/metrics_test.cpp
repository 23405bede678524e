#include "core/learn/plml/metric_solver.h"
#include "core/storage/files.h"
#include "core/storage/project_json.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class MetricsTest : public QObject {
    Q_OBJECT

    struct Setup {
        Dataset data;
        Matrix weights;
        Triplets triplets;

        explicit Setup(Index dimensions, Index size = 30) : data(blobs(size, dimensions, 3, dimensions)) {
            Random random = random_for(4);
            weights = simplex_rows(size, 9, random);
            const auto points = std::make_shared<LabelledPoints>(LabelledPoints{data.values, data.labels});
            triplets = choose_triplets(
                make_search(points)->search(
                    {.queries = data.values, .count = 7, .same_class = 3, .queries_are_points = true}),
                3, 7);
        }

        Matrix outer(Index i, Index pair) const {
            const Matrix delta = data.values.row(i) - data.values.row(triplets.partners[pair]);
            return product(delta.transpose(), delta);
        }
    };

    /// The dual's value, with a matrix for every triplet, as the method states it.
    static double plain_dual(const Setup& setup, const MetricProblem& problem, const Vector& gamma) {
        const Index d = setup.data.dimensions();
        double value = gamma.sum();
        for (Index l = 0; l < setup.weights.cols(); ++l) {
            Matrix sum = Matrix::Zero(d, d);
            for (Index i = 0; i < setup.data.size(); ++i) {
                setup.triplets.for_each(i, [&](Index t, Index j, Index k) {
                    sum += gamma[t] * setup.weights(i, l) * (setup.outer(i, k) - setup.outer(i, j));
                });
                for (Index j = 0; j < setup.triplets.target_counts[i]; ++j)
                    sum -= problem.alpha2 * setup.weights(i, l) *
                           setup.outer(i, setup.triplets.first_pair[i] + j);
            }
            value -= symmetric_eigenvalues(sum).cwiseMax(0).squaredNorm() / (4 * problem.alpha1);
        }
        return value;
    }

    static void add_dimensions() {
        QTest::addColumn<int>("dimensions");
        for (const int dimensions : {1, 2, 3, 4, 9, 22}) QTest::addRow("%d", dimensions) << dimensions;
    }

private slots:
    static void the_dual_and_its_gradient_equal_the_plain_ones_data() { add_dimensions(); }

    static void the_dual_and_its_gradient_equal_the_plain_ones() {
        QFETCH(const int, dimensions);
        const Setup setup(dimensions);
        const MetricProblem problem{setup.data.values, setup.weights, setup.triplets, 40, 0.3};
        Random random = random_for(8);
        const Vector gamma = normal_matrix(1, setup.triplets.size(), random).cwiseMax(0).cwiseMin(1);
        const MetricDual dual(problem, {});
        Vector coefficients = Vector::Zero(std::ssize(setup.triplets.partners));
        const auto for_triplets = [&](const auto& visit) {
            for (const int i : dual.points()) setup.triplets.for_each(i, visit);
        };
        for_triplets([&](Index triplet, Index target, Index impostor) {
            coefficients[target] -= gamma[triplet];
            coefficients[impostor] += gamma[triplet];
        });
        const Matrix sums = dual.pull_sums() + dual.scatter(coefficients);
        const Matrix basis = dual.basis(sums);
        const double regulariser = problem.alpha1 * basis.squaredNorm();
        QVERIFY(regulariser > 0);
        QVERIFY(close_to(gamma.sum() - regulariser, plain_dual(setup, problem, gamma), 1e-10));
        QVERIFY(close_to(dual.regulariser(sums), regulariser, 1e-10));
        Vector lengths(coefficients.size());
        dual.measure(basis, dual.points(), lengths);
        Vector gradient(gamma.size());
        for_triplets([&](Index triplet, Index target, Index impostor) {
            gradient[triplet] = 1 + lengths[target] - lengths[impostor];
        });
        for (int trial = 0; trial < 6; ++trial) {
            const Vector nudge = 1e-4 * Vector::Unit(gamma.size(), random.below(gamma.size()));
            const double slope =
                (plain_dual(setup, problem, gamma + nudge) - plain_dual(setup, problem, gamma - nudge)) /
                2e-4;
            QVERIFY(close_to(gradient.dot(nudge) / 1e-4, slope, 1e-5));
        }
    }

    static void metrics_of_a_limited_rank_share_a_subspace_and_have_the_objective_that_is_reported() {
        const Setup setup(9, 120);
        MetricProblem problem{setup.data.values, setup.weights, setup.triplets, 40, 0.3};
        const double unlimited = solve_metrics(problem, {}, {.tolerance = 1e-4}).summary.last().objective();
        problem.rank = 3;
        const MetricSolution solution = solve_metrics(problem, {}, {.tolerance = 1e-4});
        const Vector spectrum = symmetric_eigenvalues(mix_metric(solution.basis, Vector::Ones(9)));
        QVERIFY(spectrum[0] > 0 && spectrum.tail(6).cwiseAbs().maxCoeff() < 1e-10 * spectrum[0]);
        double objective = problem.alpha1 * solution.basis.squaredNorm();
        for (Index i = 0; i < setup.data.size(); ++i) {
            const Matrix metric = mix_metric(solution.basis, setup.weights.row(i));
            const auto length = [&](Index pair) { return metric.cwiseProduct(setup.outer(i, pair)).sum(); };
            setup.triplets.for_each(
                i, [&](Index, Index j, Index k) { objective += std::max(0.0, 1 + length(j) - length(k)); });
            for (Index j = 0; j < setup.triplets.target_counts[i]; ++j)
                objective += problem.alpha2 * length(setup.triplets.first_pair[i] + j);
        }
        QVERIFY(close_to(solution.summary.last().objective(), objective, 1e-9));
        QVERIFY(objective > unlimited);
        Random random = random_for(5);
        for (int attempt = 0; attempt < 10; ++attempt) {
            const Matrix noise = Matrix::NullaryExpr(9, 9, [&] { return random.normal(); });
            const Matrix directions = symmetric_eigen(noise + noise.transpose()).vectors.topRows(3);
            const Matrix points = product(setup.data.values, directions.transpose());
            const MetricProblem by_chance{points, setup.weights, setup.triplets, problem.alpha1,
                                          problem.alpha2};
            QVERIFY(objective < solve_metrics(by_chance, {}, {.tolerance = 1e-4}).summary.last().objective());
        }
    }

    static void leaving_out_settled_points_keeps_the_certificate_true() {
        const Setup setup(2, 8000);
        const MetricProblem problem{setup.data.values, setup.weights, setup.triplets, 0.01, 0.3};
        const MetricSolution solution = solve_metrics(problem, {}, {.tolerance = 1e-3});
        QCOMPARE(solution.summary.stop, Stop::converged);
        double primal = problem.alpha1 * solution.basis.squaredNorm();
        for (Index i = 0; i < setup.data.size(); ++i) {
            const Matrix metric = mix_metric(solution.basis, setup.weights.row(i));
            const auto length = [&](Index pair) { return metric.cwiseProduct(setup.outer(i, pair)).sum(); };
            setup.triplets.for_each(i, [&](Index /*triplet*/, Index j, Index k) {
                primal += std::max(0.0, 1 + length(j) - length(k));
            });
            for (Index j = 0; j < setup.triplets.target_counts[i]; ++j)
                primal += problem.alpha2 * length(setup.triplets.first_pair[i] + j);
        }
        QVERIFY(close_to(solution.summary.last().objective(), primal, 1e-9));
        QVERIFY(primal - plain_dual(setup, problem, solution.multipliers) <= 1.01e-3 * primal);
    }

    static void multipliers_follow_their_triplets_into_another_choice() {
        const Setup setup(3);
        const auto points =
            std::make_shared<LabelledPoints>(LabelledPoints{setup.data.values, setup.data.labels});
        const Triplets other = choose_triplets(
            make_search(points)->search(
                {.queries = setup.data.values, .count = 2, .same_class = 5, .queries_are_points = true}),
            5, 2);
        const auto codes = [](const Triplets& triplets, Index known_targets) {
            Vector values(triplets.size());
            for (Index i = 0; i < triplets.points(); ++i) {
                triplets.for_each(i, [&](Index t, Index j, Index k) {
                    values[t] = j - triplets.first_pair[i] < known_targets
                                    ? 1 + 100 * triplets.partners[j] + triplets.partners[k]
                                    : 0;
                });
            }
            return values;
        };
        QCOMPARE(carried_over(codes(setup.triplets, 3), setup.triplets, other), codes(other, 3));
    }

    static void every_iterate_is_positive_semidefinite_data() { add_dimensions(); }

    static void every_iterate_is_positive_semidefinite() {
        QFETCH(const int, dimensions);
        const Setup setup(dimensions);
        double least = 0;
        const auto observe = [&](const SolverSummary&, const std::function<Matrix()>& iterate) {
            const Matrix basis = iterate();
            for (Index l = 0; l < basis.rows(); ++l)
                least = std::min(least, symmetric_eigenvalues(basis_metric(basis, l)).minCoeff());
        };
        const MetricSolution solution =
            solve_metrics({setup.data.values, setup.weights, setup.triplets, 2, 0.3}, {},
                          {.tolerance = 1e-4, .observer = observe});
        QCOMPARE(solution.summary.stop, Stop::converged);
        QVERIFY(least > -1e-12);
        QVERIFY(solution.multipliers.minCoeff() >= 0 && solution.multipliers.maxCoeff() <= 1);
    }

    static void the_positive_part_equals_that_from_all_eigenvectors() {
        Random random = random_for(2);
        for (int trial = 0; trial < 300; ++trial) {
            const Index d = 1 + trial % 5 + (trial % 20 == 0 ? 60 : 0);
            Matrix symmetric = normal_matrix(d, d, random);
            if (trial % 4 == 0) symmetric = symmetric.array().round();
            symmetric = (symmetric + symmetric.transpose()).eval();
            const Matrix positive = positive_part(symmetric);
            // Moreau's decomposition: the two parts are both semidefinite, and orthogonal.
            QVERIFY(symmetric_eigenvalues(positive).minCoeff() > -1e-11);
            QVERIFY(symmetric_eigenvalues(positive - symmetric).minCoeff() > -1e-11);
            QVERIFY(std::abs(positive.cwiseProduct(positive - symmetric).sum()) < 1e-9);
        }
    }

    static void the_product_kernel_equals_a_plain_product() {
        Random random = random_for(6);
        for (int trial = 0; trial < 30; ++trial) {
            const Matrix a = normal_matrix(1 + random.below(trial % 5 == 0 ? 300 : 20),
                                           1 + random.below(trial % 5 == 1 ? 300 : 20), random);
            const Matrix b = normal_matrix(a.cols(), 1 + random.below(20), random);
            QVERIFY(product(a, b).isApprox(a.lazyProduct(b)));
            if (a.cols() > 20) continue;
            Matrix scatter = Matrix::Zero(a.cols(), a.cols());
            add_scatter(a, scatter);
            QVERIFY(scatter.isApprox(Matrix(a.transpose().lazyProduct(a).triangularView<Eigen::Lower>())));
        }
    }

    static void both_solvers_reach_the_reference_optima_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"blobs-6d", "lanes-2d", "shells-3d"}) QTest::newRow(name) << name;
    }

    static void both_solvers_reach_the_reference_optima() {
        QFETCH(const QString, name);
        const std::string folder = data_path("reference/" + name.toStdString());
        const Json reference = parse_json(read_file(folder + "/case.json"));
        Project project =
            open_project({.path = folder + "/points.csv",
                          .settings = {{"scale", "none"}, {"tol", "1e-6"}, {"max-iterations", "100000"}},
                          .anchors_path = folder + "/anchors.csv"})
                .project;
        from_json(reference.at("settings"), project.settings);
        const TrainingResult training = train_project(project);
        const Json& optimum = reference.at("optimum");
        QCOMPARE(training.graph->edge_count(), optimum.at("graph_edges").get<Index>());
        QCOMPARE(training.triplet_count, optimum.at("triplets").get<Index>());
        QVERIFY(close_to(training.weights.last().objective(), optimum.at("weights_objective"), 1e-5));
        QVERIFY(close_to(training.metrics.last().objective(), optimum.at("metrics_objective"), 1e-4));
        QCOMPARE(training.weights.stop, Stop::converged);
        QCOMPARE(training.metrics.stop, Stop::converged);
    }
};

const bool metrics_test = registered<MetricsTest>();

}  // namespace plml::test

#include "metrics_test.moc"
