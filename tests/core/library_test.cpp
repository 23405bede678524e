#include "core/base/system.h"
#include "core/evaluate/scores.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

#include <plml/plml.h>

#include <mutex>
#include <numeric>
#include <thread>

namespace plml::test {

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    static void it_predicts_as_the_programs_do_and_survives_saving() {
        Project project = example("lanes");
        project.settings = with_given(table_defaults(*project.data), {{"scale", "uniform"}});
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
        const std::array place{-1.0, 0.3};
        const std::vector<double> weights = loaded.weights_at({place.data(), 1, 2}).values;
        QVERIFY(weights.size() == loaded.anchors().size() &&
                close_to(std::accumulate(weights.begin(), weights.end(), 0.0), 1, 1e-12));
        QVERIFY(loaded.distance({-1, 0.3}, {-1, 0.5}) > 3 * loaded.distance({-1, 0.3}, {-1.2, 0.3}));
    }

    static void a_project_of_format_1_keeps_its_model() {
        const Predictor model =
            Predictor::from_bytes(Predictor::load(data_path("version-1.plml")).to_bytes());
        const Predictor::Row flower{6, 3, 4.5, 1.5};
        QCOMPARE(model.predict({flower}).at(0), "versicolor");
        QVERIFY(close_to(model.weights_at({flower.data(), 1, 4})(0, 0), 0.718181537182, 1e-10));
        QVERIFY(close_to(model.distance(flower, {5, 3.4, 1.5, 0.2}), 4.95136878618, 1e-10));
        QVERIFY(close_to(model.anchors().at(0).at(0), 6.21794871795, 1e-10));
    }

    static void views_of_any_layout_give_the_answers_of_rows() {
        const Predictor model = Predictor::train_file(
            sample_path("penguins.csv"),
            {{"label", "sex"}, {"categories", "use"}, {"ignore", "year"}, {"graph_k", "5"}});
        QVERIFY(model.classes().size() == 2 && model.settings().at("graph-k") == "5" &&
                model.sources().front().is_level);
        const Array rows = model.read_rows(sample_path("penguins.csv"), {{"separator", "comma"}});
        const Eigen::MatrixXd by_column =
            Matrix::Map(rows.values.data(), static_cast<Index>(rows.rows), static_cast<Index>(rows.columns));
        const std::vector<int> classes =
            model.predict({by_column.data(), rows.rows, rows.columns, 1, by_column.rows()}, {.threads = 1});
        QVERIFY(classes.size() == 344 &&
                classes == Predictor::from_bytes(model.to_bytes()).predict(rows.view()));
        QCOMPARE(model.classes()[classes[1]],
                 model.predict({{by_column.row(1).begin(), by_column.row(1).end()}}).at(0));
        QVERIFY_THROWS_EXCEPTION(Error, Predictor::train_file(sample_path("iris.csv"), {{"help", "true"}}));
        QVERIFY_THROWS_EXCEPTION(Error, Predictor::train({by_column.data(), 2, 1}, {{"a", "b"}, {0, 2}}));
    }

    static void a_monitor_sees_progress_limits_the_threads_and_stops() {
        std::mutex mutex;
        std::set<std::thread::id> threads;
        const auto note = [&](const std::string&, double) {
            const std::scoped_lock lock(mutex);
            threads.insert(std::this_thread::get_id());
        };
        Predictor::train_file(sample_path("digits.csv"), {}, {.on_progress = note, .threads = 1});
        QVERIFY(threads == std::set{std::this_thread::get_id()});
        std::atomic<int> asked = 0;
        QVERIFY_THROWS_EXCEPTION(Stopped,
                                 Predictor::train_file(sample_path("digits.csv"), {},
                                                       {.should_stop = [&] { return ++asked > 30; }}));
    }

    static void the_memory_guard_heeds_the_tightest_control_group() {
        const Sandbox sandbox;
        const auto after = [&](const char* line) {
            sandbox.run(line);
            return free_bytes(sandbox.path("").toStdString());
        };
        QCOMPARE(
            after(
                "mkdir -p proc/self sys/fs/cgroup/{a/b,memory/c}; echo 'MemAvailable: 9 kB' > proc/meminfo"),
            9216);
        QCOMPARE(
            after("echo 0::/a/b > proc/self/cgroup; cd sys/fs/cgroup/a; echo max > b/memory.max; echo 5000 > "
                  "memory.max; echo 3000 > memory.current; echo 'inactive_file 500' > memory.stat"),
            2500);
        QCOMPARE(after("echo 4:memory:/c > proc/self/cgroup; echo 700 > "
                       "sys/fs/cgroup/memory/c/memory.limit_in_bytes"),
                 700);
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
