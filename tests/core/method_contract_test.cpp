// What every method in the table must do. A new row is tested here without a change to this file.
#include "core/base/parallel.h"
#include "core/evaluate/scores.h"
#include "core/live/live_training.h"
#include "core/project/analysis.h"
#include "core/storage/project_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class MethodContractTest : public QObject {
    Q_OBJECT

    static Method method() {
        QFETCH_GLOBAL(const int, row);
        return all_methods.at(row);
    }

    static Project project_for(const Dataset& data) {
        Project project = project_of(data, "contract");
        project.settings.method = method();
        return project;
    }

    static Matrix queries(Index dimensions) {
        Random random = random_for(9);
        return 0.5 * normal_matrix(60, dimensions, random);
    }

    /// The squared distances from some queries to their nearest points, which show any change of a metric.
    static std::vector<double> behaviour(const Model& model) {
        const NeighbourTable nearest = Classifier(model).neighbours(queries(model.dimensions()), 2);
        std::vector<double> distances;
        distances.reserve(nearest.size());
        for (Index i = 0; i < nearest.size(); ++i) distances.push_back(nearest.of(i).back().squared_distance);
        return distances;
    }

private slots:
    static void initTestCase_data() {  // NOLINT(readability-identifier-naming): Qt Test's name
        QTest::addColumn<int>("row");
        for (int row = 0; const Method each : all_methods)
            QTest::newRow(std::string(method_name(each)).c_str()) << row++;
    }

    static void it_describes_itself() {
        const MethodSpec& spec = method_spec(method());
        QVERIFY(!spec.title.empty() && spec.help.ends_with('.'));
        Settings settings;
        set_from_text(settings, "method", spec.name);
        QVERIFY(settings.method == method());
        for (const std::string_view name : spec.settings) QVERIFY(setting_spec(name).name == name);
    }

    static void it_predicts_the_nearest_point_under_its_positive_definite_metric() {
        for (const Index dimensions : {1, 2, 5}) {
            const Classifier classifier(train_project(project_for(blobs(90, dimensions, 3, 1))).model);
            const TrainingSet& set = *classifier.model().training_set;
            const Matrix asked = queries(dimensions);
            const std::vector<int> predicted = classifier.predict(asked);
            for (Index i = 0; i < asked.rows(); ++i) {
                const Matrix metric = classifier.metric_at(asked.row(i));
                QVERIFY(metric.isApprox(metric.transpose()) && symmetric_eigenvalues(metric).minCoeff() > 0);
                const Matrix deltas = set.points().rowwise() - asked.row(i);
                Index nearest = 0;
                product(deltas, metric).cwiseProduct(deltas).rowwise().sum().minCoeff(&nearest);
                QCOMPARE(predicted[i], set.labels()[nearest]);
            }
        }
    }

    static void it_separates_classes_that_lie_apart_even_in_awkward_data() {
        Dataset data = blobs(60, 4, 2, 2);
        for (int row = 0; row < 60; ++row) data.values(row, 0) += 40 * data.labels[row];
        data.values.col(1).setConstant(7);
        data.values.col(2) = 2 * data.values.col(0);
        data.values.row(2) = data.values.row(0);
        data.values(5, 3) = std::nan("");
        const Dataset unseen = data.subset({50, 51, 52, 53, 54, 55, 56, 57, 58, 59});
        // With a class of one row.
        data.schema.classes.emplace_back("lone");
        data.labels[49] = 2;
        data.values(49, 0) = data.values(49, 2) = 400;
        Rows seen(50);
        std::iota(seen.begin(), seen.end(), 0);
        const TrainingResult training = train_project(project_for(data.subset(seen)));
        QVERIFY(training.stage == Stage::vote && mentions(training.warnings, "constant"));
        QCOMPARE(predict_dataset(Classifier(training.model), unseen), unseen.labels);
    }

    static void its_results_are_finite_for_conflicts_outliers_odd_units_and_extreme_settings() {
        std::vector<Project> projects;
        const auto add = [&](Dataset data, const std::function<void(Dataset&)>& change) {
            change(data);
            projects.push_back(project_for(data));
        };
        const Dataset usual = blobs(60, 3, 2, 8);
        add(usual, [](Dataset& data) {
            data.values = data.values.unaryExpr([](double value) { return value > 0 ? 1.0 : 0.0; });
        });
        add(usual, [](Dataset& data) { data.values.row(7).setConstant(1e12); });
        add(blobs(2, 3, 2, 8), [](Dataset&) {});
        add(blobs(6, 30, 3, 8), [](Dataset&) {});
        add(usual, [](Dataset& data) { data.values = data.values * Vector{{1e9, 1, 1e-6}}.asDiagonal(); });
        QCOMPARE(left_out_classes(Classifier(train_project(projects.back()).model)),
                 left_out_classes(Classifier(train_project(project_for(usual)).model)));
        projects.push_back(projects.back());
        projects.back().settings.scale = Scaling::none;
        for (const char* name : {"k1", "tol", "max-iterations"}) {
            const SettingSpec& spec = setting_spec(name);
            for (const double value : {spec.allowed.low, spec.allowed.high})
                spec.set(projects.emplace_back(project_for(usual)).settings, value);
        }
        for (const Project& project : projects) {
            const Classifier classifier(train_project(project).model);
            const Matrix& points = classifier.model().training_set->points();
            QVERIFY(classifier.metric_at(points.row(0)).allFinite() &&
                    classifier.answer(points).probabilities.allFinite());
        }
    }

    static void a_setting_that_it_does_not_list_changes_nothing() {
        const Project project = project_for(blobs(80, 3, 3, 3));
        const std::vector<double> usual = behaviour(train_project(project).model);
        for (const SettingSpec& spec : setting_specs()) {
            if (setting_applies(spec, method())) continue;
            Project changed = project;
            spec.set(changed.settings, spec.choices.empty()
                                           ? std::min(2 + spec.get(project.settings) / 4, spec.allowed.high)
                                           : 1);
            QVERIFY2(changed.settings != project.settings && behaviour(train_project(changed).model) == usual,
                     std::string(spec.name).c_str());
        }
    }

    static void threads_previews_and_other_methods_leave_its_result_alone() {
        const Project project = project_for(blobs(1500, 4, 3, 4));
        const std::vector<double> expected = behaviour(train_project(project).model);
        const auto one_thread = limit_threads(1);
        Pipeline pipeline(project.data, project.training_rows());
        for (const Method other : all_methods)
            pipeline.train({.settings = {.method = other}, .preview = true});
        QVERIFY(behaviour(pipeline.train({project.settings}).model) == expected);
    }

    static void it_can_be_cancelled_and_then_trained_again() {
        const Project project = project_for(blobs(200, 3, 3, 5));
        const std::vector<double> expected = behaviour(train_project(project).model);
        Pipeline pipeline(project.data, project.training_rows());
        int cancellations = 0;
        for (const int patience : {0, 3, 10, 30, 100}) {
            std::atomic<int> asked = 0;
            try {
                pipeline.train(
                    {.settings = project.settings, .control = {[&] { return ++asked > patience; }}});
            } catch (const Cancelled&) {
                ++cancellations;
            }
        }
        QVERIFY(cancellations > 0 && behaviour(pipeline.train({project.settings}).model) == expected);
    }

    static void it_survives_saving_and_ends_its_own_recording() {
        const Project project = project_for(blobs(70, 3, 3, 6));
        const auto training = std::make_shared<TrainingResult>(train_project(project));
        std::string bytes;
        encode_project({project, {}, training}, [&](std::string_view part) { bytes += part; });
        QVERIFY(behaviour(decode_project(bytes).training->model) == behaviour(training->model));
        QVERIFY(behaviour(record_training(project).back()->model) == behaviour(training->model));
        QCOMPARE(training->triplets != nullptr, method_spec(method()).has_triplets());
        QCOMPARE(training->model.anchors.rows() > 1, method_spec(method()).has_anchors());
    }

    static void it_can_be_compared_and_tuned() {
        const Project project = with_holdout(project_for(blobs(80, 2, 2, 7)), 0.25);
        const double accuracy = trained_snapshot(project).fit()->accuracy.value_or(-1);
        QCOMPARE(compare_methods(project, {.on_test_rows = true}).of(method()).confusion.accuracy(),
                 accuracy);
        const TuningResult result = tune_project(project, 2);
        QVERIFY(result.tuned.settings.method == method() && result.before.accuracy() == accuracy);
    }
};

const bool method_contract_test = registered<MethodContractTest>();

}  // namespace plml::test

#include "method_contract_test.moc"
