#include "core/storage/project_file.h"
#include "core/tables/export/command_text.h"
#include "core/tables/export/html_report.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

namespace plml::test {

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    static void train_prints_the_documented_keys() {
        const Outcome done = Sandbox().run("plml train $IRIS --holdout 0.2 --anchors 4 --json");
        const QJsonDocument json = done.json();
        QCOMPARE(done.code, 0);
        QCOMPARE(json["data"]["classes"]["setosa"].toInt(), 50);
        QVERIFY(close_to(json["data"]["features"][0]["mean"].toDouble(), 5.843333, 1e-6));
        QVERIFY(json["settings"]["anchors"] == 4 && json["settings"]["alpha1"].toDouble() > 0);
        QVERIFY(json["weights"]["stop"] == "converged" && json["metrics"]["gap"].toDouble(1) <= 0.01 &&
                json["metrics"]["triplets"].toInt() > 0);
        QVERIFY(json["test"]["rows"] == 30 && json["test"]["accuracy"].toDouble() > 0.8 &&
                json["warnings"].isArray());
        for (const char* key : {"load", "train", "predict"}) QVERIFY(json["seconds"][key].isDouble());
    }

    static void compare_and_tune_print_the_documented_keys() {
        const Sandbox sandbox;
        const QJsonDocument compared = sandbox
                                           .run(
                                               "plml generate lanes | plml compare - --scale uniform --folds "
                                               "5 --repeats 2 --report r.html --json")
                                           .json();
        QVERIFY(compared["plml_versus"]["euclidean"]["verdict"] == "better" &&
                sandbox.files().contains("r.html"));
        QVERIFY(close_to(compared["plml_versus"]["global"]["difference"].toDouble(),
                         compared["methods"]["plml"]["accuracy"].toDouble() -
                             compared["methods"]["global"]["accuracy"].toDouble(),
                         1e-12));
        const QJsonDocument tuned = sandbox.run("plml tune $IRIS --budget 3 --model m.plml --json").json();
        QVERIFY(tuned["tuning"]["evaluations"] == 3 && tuned["test"]["accuracy"].toDouble() > 0.8);
        QCOMPARE(sandbox.run("plml train m.plml --json").json()["metrics"], tuned["metrics"]);
    }

    static void bad_input_exits_with_2_and_names_the_cause_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        for (const auto& [line, cause] : std::vector<std::pair<const char*, const char*>>{
                 {"plml", "Name a command"},
                 {"plml train absent.csv", "absent.csv: Cannot be read"},
                 {"plml train .", "directory"},
                 {"plml embed $IRIS --out ./x --model x", "another output"},
                 {"plml train $IRIS --anchors 0", "--anchors must be a whole number"},
                 {"plml train $IRIS --lambda2 nan", "--lambda2"},
                 {"plml train $IRIS --method best", "one of euclidean"},
                 {"plml train $IRIS --frob", "--frob"},
                 {"plml train $IRIS --holdout 2", "--holdout"},
                 {"plml train $IRIS --holdout .2 --test $IRIS", "excludes"},
                 {"plml train $IRIS --features petal", "no column 'petal'"},
                 {"plml train $IRIS --test $DATA/inputs/clean.csv", "'sepal_length' is absent"},
                 {"plml train $IRIS --model no/such/m.plml", "Cannot write"},
                 {"cp $IRIS i.csv; plml train i.csv --model i.csv", "replace an input"},
                 {"cp $IRIS points.csv; plml train points.csv --export .", "replace an input"},
                 {"plml train $IRIS --model -", "Name a file"},

                 {"plml train $IRIS --sheet 2", "no workbook"},
                 {"plml train $DATA/two-sheets.xlsx --test $DATA/two-sheets.xlsx --test-sheet 3",
                  "no sheet '3'"},
                 {"plml predict $IRIS $IRIS", "not a PLML project"},
                 {"plml generate nothing", "lanes"},
                 {"plml info - < /dev/null", "empty"},
                 {"plml compare $IRIS --group label", "label"}}) {
            QTest::newRow(line) << line << cause;
        }
    }

    static void bad_input_exits_with_2_and_names_the_cause() {
        QFETCH(const QString, line);
        QFETCH(const QString, cause);
        const Outcome done = Sandbox().run(line);
        QVERIFY2(done.code == 2 && done.out.isEmpty() && done.errors.contains(cause),
                 qPrintable(done.errors));
    }

    static void predict_answers_every_row_in_order() {
        const Outcome done = Sandbox().run(R"(plml train $IRIS --model m.plml >/dev/null &&
            printf 'petal_width;petal_length;sepal_width;sepal_length\n0,2;1,4;3,5;5,1\n1;2\n2,5;6;;6,3\n' | plml predict m.plml -)");
        QCOMPARE(done.out, "row,predicted\n1,setosa\n2,\n3,virginica\n");
    }

    static void predictions_can_go_to_an_open_stream_and_say_where_rows_are_empty() {
        const Sandbox sandbox;
        const Outcome done = sandbox.run(R"(plml train $IRIS --model m.plml >/dev/null && echo old > log &&
            printf '5.1,3.5,1.4,0.2\n,,,\n6.7,3,5.2,2.3\n,,,\n' > q.csv &&
            plml predict m.plml q.csv --out /dev/stdout >> log && plml predict m.plml q.csv --out - >> log && cat log)");
        QCOMPARE(done.out, "old\n" + QString("row,predicted\n1,setosa\n2,virginica\n").repeated(2));
        QVERIFY2(done.errors.contains("no answer: line 2."), qPrintable(done.errors));
    }

    static void a_solver_that_did_not_run_is_not_said_to_have_converged() {
        const QJsonDocument json = Sandbox().run("plml train $IRIS --method global --json").json();
        QVERIFY(json["weights"]["stop"] == "not run" && json["metrics"]["stop"] == "converged");
    }

    static void the_numpy_example_reproduces_predict() {
        const Sandbox sandbox;
        for (const QString flags : {"", "--pca 3 --k 5"}) {
            const Outcome done = sandbox.run(
                "plml generate shells --points 500 | sed '2,40p' > a.csv && plml generate shells --test-rows "
                "--points 300 > b.csv && "
                "plml train a.csv --model m.plml --export out " +
                flags +
                " >/dev/null && /usr/bin/python3 " PLML_SOURCE_DIR
                "/tests/support/predict_from_tables.py out b.csv | diff - <(plml predict m.plml b.csv)");
            QVERIFY2(done.code == 0, qPrintable(done.out + done.errors));
        }
    }

    static void the_exported_tables_name_their_columns() {
        const QString penguins = QString::fromStdString(sample_path("penguins.csv"));
        const QString script =
            "/usr/bin/python3 " PLML_SOURCE_DIR "/tests/support/predict_from_tables.py out ";
        const Sandbox sandbox;
        const Outcome done = sandbox.run(
            "plml train " + penguins + " --holdout 0.5 --model m.plml --export out >/dev/null && " + script +
            penguins + " | diff - <(plml predict m.plml " + penguins + ")");
        QVERIFY2(done.code == 0, qPrintable(done.out + done.errors));
        QVERIFY(sandbox.run(script + "$IRIS").errors.contains("has no column 'island'"));
        QVERIFY(sandbox.run("plml train $IRIS --vote distance --export out; " + script + "$IRIS")
                    .errors.contains("This example needs"));
    }

    static void the_copied_command_reproduces_the_model() {
        const Sandbox sandbox;
        const QString name = "it's $a \"file\".csv";
        QFile::copy(PLML_SOURCE_DIR "/tests/data/inputs/weka.arff", sandbox.path(name));
        Project from_file = open_with_split({.path = sandbox.path(name).toStdString(),
                                             .options = {.columns = {.features = {"a, b", "fat (%)"}}}})
                                .project;
        from_file = with_settings(from_file, {.seed = 7, .anchors = 3, .alpha1_factor = 0.56});
        for (const Project& project : {from_file, example("rings", 3)}) {
            QCOMPARE(
                sandbox.run(QString::fromStdString(command_text("train", project, "")) + " --model m.plml")
                    .code,
                0);
            QVERIFY(same_matrix(
                decode_project(read_file(sandbox.path("m.plml").toStdString())).training->model.basis,
                train_project(project).model.basis));
            const ComparisonOptions options{.on_test_rows = true,
                                            .methods = {Method::euclidean, Method::lda, Method::plml}};
            const QJsonObject methods =
                sandbox.run(QString::fromStdString(comparison_command(project, options, "")) + " --json")
                    .json()["methods"]
                    .toObject();
            QCOMPARE(methods.keys(), QStringList({"euclidean", "lda", "plml"}));
            QCOMPARE(methods["plml"]["accuracy"].toDouble(),
                     compare_methods(project, options).of(Method::plml).confusion.accuracy());
        }
    }

    static void an_interrupt_exits_with_130_and_writes_nothing() {
        const Sandbox sandbox;
        // The pipe stays open and silent, so the program is sure to be still at work.
        const Outcome done =
            sandbox.run("set -m; mkfifo in; plml train in --model m.plml & exec 3>in; kill -INT $!; wait $!");
        QCOMPARE(done.code, 130);
        QVERIFY(sandbox.files().empty());
    }

    static void the_encoding_flag_reaches_every_file_that_is_read() {
        const Outcome done = Sandbox().run(
            R"(printf '\xe4\xeb,class\n1.5,\xe4\xf3\xe1\n1.6,\xe4\xf3\xe1\n8.5,\xe2\xff\xe7\n' > a.csv &&
            plml train a.csv --encoding cp1251 --test a.csv --model m.plml --json | grep -c '"accuracy": 1' &&
            plml predict m.plml a.csv --encoding cp1251)");
        QCOMPARE(done.out, "1\nrow,predicted\n1,дуб\n2,дуб\n3,вяз\n");
    }

    static void any_name_can_be_written_and_a_link_and_permissions_stay() {
        const Outcome done = Sandbox().run(
            R"(for name in $'caf\xe9.plml' 日本.plml; do touch "$name"; chmod 600 "$name"; ln -sf "$name" link.plml; plml train $IRIS --model link.plml >/dev/null && plml info "$name" >/dev/null && test -L link.plml && stat -c %a "$name"; done)");
        QCOMPARE(done.out, "600\n600\n");
    }

    static void a_closed_pipe_is_no_error() {
        const Outcome done = Sandbox().run("plml generate lanes --points 200000 | head -n 1");
        QVERIFY(done.code == 0 && done.out == "x,y,label\n" && done.errors.isEmpty());
    }

    static void a_full_disk_leaves_the_old_file_whole() {
        const Sandbox sandbox;
        const Outcome done = sandbox.run("echo old > m.plml; ulimit -f 4; plml train $IRIS --model m.plml");
        QVERIFY2(done.code == 1 && done.errors.contains("Cannot write m.plml"), qPrintable(done.errors));
        QCOMPARE(sandbox.run("cat m.plml").out, "old\n");
        QCOMPARE(sandbox.files(), QStringList{"m.plml"});
        QVERIFY(sandbox.run("plml info $IRIS > /dev/full").errors.contains("No space left"));
    }

    static void running_out_of_memory_is_said_plainly() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
        QSKIP("The sanitizers cannot start under a limit on address space.");
#endif
        const Outcome done = Sandbox().run(
            "plml generate lanes --points 20000 > a.csv; ulimit -v 500000; plml train a.csv --anchors 1500 "
            "--threads 1");
        QVERIFY2(done.code == 1 && done.errors.contains("Out of memory"), qPrintable(done.errors));
    }
};

const bool command_line_test = registered<CommandLineTest>();

}  // namespace plml::test

#include "command_line_test.moc"
