#include "core/evaluate/scores.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

#include <numeric>

namespace plml::test {

class PredictionTest : public QObject {
    Q_OBJECT

    static Vector plain_weights(const Model& model, const Vector& query) {
        const Vector distances = (model.training_set->points().rowwise() - query).rowwise().norm();
        const Rows order = order_by(distances);
        if (model.settings.query_weights == QueryWeights::nearest) return model.weights->row(order[0]);
        const double radius = distances[order[6]];
        Vector weights = Vector::Zero(model.anchors.rows());
        for (const int j : std::span(order).first(6))
            weights += std::pow((radius - distances[j]) / (radius * distances[j]), 2) * model.weights->row(j);
        return weights / weights.sum();
    }

    static int plain_prediction(const Model& model, const Vector& query) {
        const Index d = model.dimensions();
        double trace = 0;
        for (Index l = 0; l < model.basis.rows(); ++l) trace += basis_metric(model.basis, l).trace();
        const Matrix metric = mix_metric(model.basis, plain_weights(model, query)) +
                              model.settings.floor * trace / static_cast<double>(d * model.basis.rows()) *
                                  Matrix::Identity(d, d);
        const Matrix deltas = model.training_set->points().rowwise() - query;
        const Vector distances = product(deltas, metric).cwiseProduct(deltas).rowwise().sum();
        const Rows order = order_by(distances);
        const auto voting = std::span(order).first(model.settings.k);
        const std::vector<int>& labels = model.training_set->labels();
        std::vector<double> votes(model.training_set->classes);
        for (const int j : voting)
            votes[labels[j]] += model.settings.vote == Vote::distance ? 1 / distances[j] : 1;
        return labels[*std::ranges::find(voting, std::ranges::max(votes),
                                         [&](int j) { return votes[labels[j]]; })];
    }

    static double accuracy(Project project, Method method) {
        project.settings.method = method;
        return trained_snapshot(project).fit()->accuracy.value_or(0);
    }

private slots:
    static void predictions_equal_the_plain_rule() {
        for (const Index dimensions : {2, 3, 8}) {
            for (const Settings& settings :
                 {Settings{}, Settings{.k = 4, .query_weights = QueryWeights::nearest},
                  Settings{.k = 5, .vote = Vote::distance, .floor = 0.5}}) {
                Project project = project_of(blobs(150, dimensions, 3, 1), "blobs");
                project.settings = settings;
                const Classifier classifier(train_project(project).model);
                Random random = random_for(3);
                const Matrix queries = 0.6 * normal_matrix(200, dimensions, random);
                const std::vector<int> predicted = classifier.predict(queries);
                for (Index i = 0; i < queries.rows(); ++i)
                    QCOMPARE(predicted[i], plain_prediction(classifier.model(), queries.row(i)));
            }
        }
    }

    static void leaving_one_out_takes_the_nearest_other_point_under_its_own_metric() {
        for (const Index dimensions : {2, 8}) {
            const Classifier classifier(
                train_project(project_of(blobs(120, dimensions, 6, 4), "blobs")).model);
            const TrainingSet& set = *classifier.model().training_set;
            std::vector<int> expected(set.size());
            for (Index i = 0; i < set.size(); ++i) {
                const Matrix deltas = set.points().rowwise() - set.points().row(i);
                const Rows order = order_by(product(deltas, classifier.metric_at(set.points().row(i)))
                                                .cwiseProduct(deltas)
                                                .rowwise()
                                                .sum());
                expected[i] = set.labels()[order[1]];
            }
            QCOMPARE(left_out_classes(classifier), expected);
            QVERIFY(expected != set.labels());
        }
    }

    static void the_clustered_method_measures_with_the_nearest_anchors_metric_alone() {
        Project project = project_of(blobs(200, 3, 3, 5), "blobs");
        project.settings = {.method = Method::clustered, .anchors = 6};
        const Classifier classifier(train_project(project).model);
        const Model& model = classifier.model();
        const auto nearest_anchor = [&](const Vector& point) {
            return order_by((model.anchors.rowwise() - point).rowwise().norm())[0];
        };
        for (Index i = 0; i < model.training_set->size(); ++i)
            QVERIFY(model.weights->row(i) ==
                    Vector::Unit(6, nearest_anchor(model.training_set->points().row(i))));
        Random random = random_for(6);
        for (int trial = 0; trial < 200; ++trial) {
            const Vector query = 0.6 * normal_matrix(1, 3, random);
            QVERIFY(classifier.metric_at(query).isApprox(basis_metric(model.basis, nearest_anchor(query)) +
                                                         model.floor() * Matrix::Identity(3, 3)));
        }
    }

    static void smooth_weights_are_exact_at_training_points() {
        const Classifier classifier(train_project(example("lanes")).model);
        QVERIFY(classifier.weights_at(classifier.model().training_set->points()) ==
                *classifier.model().weights);
    }

    static void repeated_rows_train_once_and_vote_each() {
        Project project = project_of(dataset_of(Matrix{{0}, {1}, {1}, {5}, {6}}, {0, 1, 1, 0, 0}), "repeats");
        project.settings = {.method = Method::euclidean, .scale = Scaling::none, .k = 3};
        const Classifier classifier(train_project(project).model);
        QCOMPARE(classifier.model().training_set->size(), 4);
        QCOMPARE(classifier.predict(Matrix{{0.1}}), std::vector{1});
    }

    static void local_metrics_win_on_lanes_for_every_seed() {
        for (int seed = 1; seed <= 10; ++seed) {
            const double plml = accuracy(example("lanes", seed), Method::plml);
            const double euclidean = accuracy(example("lanes", seed), Method::euclidean);
            qInfo("seed %d: PLML %.4f, Euclidean %.4f", seed, plml, euclidean);
            QVERIFY(plml >= 0.98 && plml >= euclidean + 0.04);
        }
    }

    static void the_examples_tell_their_stories() {
        for (const char* name : {"slabs", "shells"}) {
            const Project project = example(name);
            QVERIFY(accuracy(project, Method::plml) >=
                    0.1 + std::max(accuracy(project, Method::euclidean), accuracy(project, Method::global)));
        }
        QVERIFY(accuracy(example("moons"), Method::plml) <
                accuracy(example("moons"), Method::euclidean) + 0.01);
        QVERIFY(accuracy(example("stripes"), Method::global) > 0.985);
    }

    static void a_change_of_units_changes_no_prediction() {
        const Dataset data = blobs(200, 3, 3, 6);
        Dataset converted = data;
        converted.values.col(0) = converted.values.col(0).array() + 1e9;
        converted.values.col(1) *= 1e-6;
        converted.values.col(2) *= 1e200;
        const auto answers = [](const Dataset& of) {
            return trained_snapshot(with_holdout(project_of(of, "units"), 0.4)).fit()->predicted;
        };
        QCOMPARE(answers(converted), answers(data));
    }

    static void model_space_has_unit_mean_square_and_uncorrelated_components() {
        const Dataset data = blobs(300, 6, 4, 2);
        for (const double pca : {0.0, 0.8, 3.0}) {
            Warnings warnings;
            const Matrix points = fit_model_space(data, data.all_rows(), Scaling::standard, pca, warnings)
                                      .to_model(data.values);
            const Matrix covariance = product(points.transpose(), points) / 300;
            QVERIFY(close_to(covariance.trace(), 1, 1e-12));
            QCOMPARE(covariance.isDiagonal(1e-9), pca > 0);
            QCOMPARE(points.cols() < 6, pca > 0);
        }
    }
};

const bool prediction_test = registered<PredictionTest>();

}  // namespace plml::test

#include "prediction_test.moc"
