#include "core/evaluate/scores.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

#include <plml/plml.h>

#include <numeric>

namespace plml::test {

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    static void it_predicts_as_the_programs_do_and_survives_saving() {
        const Project project = example("lanes");
        const auto rows_of = [](const Dataset& data) {
            std::vector<Predictor::Row> rows;
            for (const auto& row : data.values.rowwise()) rows.emplace_back(row.begin(), row.end());
            return rows;
        };
        const std::vector<std::string>& classes = project.data->schema.classes;
        const Predictor model = Predictor::train(
            rows_of(*project.data), gather(classes, project.data->labels), {{"scale", "uniform"}});
        const QTemporaryDir folder;
        model.save(folder.filePath("m.plml").toStdString());
        const Predictor loaded = Predictor::load(folder.filePath("m.plml").toStdString());
        QCOMPARE(loaded.predict(rows_of(*project.test)),
                 gather(classes, predict_dataset(Classifier(train_project(project).model), *project.test)));
        const Predictor::Row weights = loaded.weights_at({-1, 0.3});
        QVERIFY(weights.size() == loaded.anchors().size() &&
                close_to(std::accumulate(weights.begin(), weights.end(), 0.0), 1, 1e-12));
        QVERIFY(loaded.distance({-1, 0.3}, {-1, 0.5}) > 3 * loaded.distance({-1, 0.3}, {-1.2, 0.3}));
    }

    static void every_failure_is_its_own_error() {
        const Predictor model = Predictor::train_file(sample_path("iris.csv"));
        QCOMPARE(model.features().at(0), "sepal_length");
        QVERIFY(model.warnings().empty());
        QVERIFY_THROWS_EXCEPTION(Error, model.predict({{1, 2}}));
        QVERIFY_THROWS_EXCEPTION(Error, model.save("/no/such/folder.plml"));
        QVERIFY_THROWS_EXCEPTION(Error, Predictor::load(sample_path("iris.csv")));
        QVERIFY_THROWS_EXCEPTION(Error, Predictor::train({{1}, {2}}, {"a", "a"}));
        QVERIFY_THROWS_EXCEPTION(Error, Predictor::train({{1}, {2}}, {"\xe8", "\xe9"}));
        QVERIFY_THROWS_EXCEPTION(Error, Predictor::train({{1}, {2}}, {"a", "b"}, {{"ankers", "2"}}));
    }
};

const bool library_test = registered<LibraryTest>();

}  // namespace plml::test

#include "library_test.moc"
