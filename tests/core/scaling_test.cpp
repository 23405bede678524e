
#include "core/inspect/explanation.h"
#include "core/project/analysis.h"
#include "core/project/edits.h"
#include "core/project/project.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

#include <plml/plml.h>

namespace plml::test {

class ScalingTest : public QObject {
    Q_OBJECT

    /// Clouds whose first two columns are as skewed as incomes.
    static Dataset long_tailed(Index rows, std::uint64_t seed) {
        Dataset data = blobs(rows, 4, 3, seed);
        data.values.leftCols(2) = 1000 * data.values.leftCols(2).array().exp();
        return data;
    }

    static ModelSpace space_of(const Dataset& data) {
        return train_project(with_table_defaults(project_of(data, "table"), {})).model.training_set->space;
    }

    static double held_out_accuracy(const Dataset& data, Scaling scaling) {
        Project project = with_holdout(with_table_defaults(project_of(data, "table"), {}), 0.5);
        project.settings.scale = scaling;
        return trained_snapshot(project).fit()->accuracy.value_or(0);
    }

private slots:
    static void only_long_tails_are_bent_and_the_way_back_is_exact() {
        const Dataset data = long_tailed(300, 1);
        const ModelSpace space = space_of(data);
        QCOMPARE(space.bent_columns(data.schema), (std::vector<std::string>{"f1", "f2"}));
        QVERIFY(space.without_limits()
                    .to_data(space.without_limits().to_model(data.values))
                    .isApprox(data.values, 1e-10));
        QVERIFY(space_of(blobs(300, 4, 3, 1)).bends.empty());
    }

    static void the_metric_in_the_datas_units_is_that_of_finite_differences() {
        const Dataset data = long_tailed(200, 2);
        const auto view_of = [](const auto& rows) {
            return MatrixView(rows.data(), rows.rows(), rows.cols());
        };
        const auto row_of = [](const Vector& row) { return Predictor::Row(row.begin(), row.end()); };
        Random random = random_for(2);
        for (const Predictor::Options& options :
             {Predictor::Options{}, {{"pca", "3"}}, {{"method", "dann"}}, {{"method", "lmnn"}}}) {
            const Predictor model =
                Predictor::train(view_of(data.values), {data.schema.classes, data.labels}, options);
            for (const auto& row : data.values.topRows(20).rowwise()) {
                const Vector from = 0.9 * row;
                const Vector step =
                    1e-6 * normal_matrix(1, 4, random).cwiseProduct(Vector{{1000, 1000, 1, 1}});
                const Array entries = model.metrics_at(view_of(from));
                const Matrix metric = Eigen::Map<const Matrix>(entries.values.data(), 4, 4);
                const double distance = model.distance(row_of(from), row_of(from + step));
                QVERIFY(close_to(std::sqrt(squared_length(metric, step)) / distance, 1, 1e-4));
            }
        }
    }

    static void contributions_add_up_to_the_distance_along_bent_columns() {
        const Dataset data = long_tailed(200, 3);
        const Classifier classifier(train_project(with_table_defaults(project_of(data, "table"), {})).model);
        const ModelSpace& space = classifier.model().training_set->space;
        const Matrix points = space.to_model(data.values);
        for (Index i = 1; i < 20; ++i) {
            const Matrix metric = classifier.metric_at(points.row(i));
            QVERIFY(close_to(contributions(space, metric, data.values.row(i), data.values.row(0)).sum(),
                             squared_length(metric, points.row(0) - points.row(i)), 1e-9));
        }
    }

    static void columns_are_weighed_only_where_most_are_noise() {
        Random random = random_for(4);
        Dataset data = dataset_of(normal_matrix(800, 22, random), std::vector(800, 1));
        for (Index i = 0; i < data.size(); ++i)
            data.labels[i] = data.values.row(i).head(2).squaredNorm() < 1.4 ? 1 : 0;
        QVERIFY(space_of(data).weighed && !space_of(blobs(400, 4, 3, 4)).weighed);
        const double weighed = held_out_accuracy(data, Scaling::automatic);
        QVERIFY(weighed > 0.9 && weighed > held_out_accuracy(data, Scaling::standard) + 0.05);
    }
};

const bool scaling_test = registered<ScalingTest>();

}  // namespace plml::test

#include "scaling_test.moc"
