// What must hold across all front ends at once.
#include "core/base/text.h"
#include "core/storage/project_file.h"
#include "core/storage/project_json.h"
#include "core/tables/export/html_report.h"
#include "core/teach/web_page.h"
#include "tests/support/patients.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"
#include "tests/support/window.h"
#include "ui/analyse/compare_page.h"

#include <plml/plml.h>

namespace plml::test {

class OneProductTest : public QObject {
    Q_OBJECT

    static std::string csv_of(const Dataset& data) {
        std::string text;
        for (const Feature& feature : data.schema.features) text += feature.column + ",";
        text += "label\n";
        for (Index row = 0; row < data.size(); ++row) {
            for (const double value : data.values.row(row)) text += fmt::format("{:.3f},", value);
            text += data.schema.classes[data.labels[row]] + "\n";
        }
        return text;
    }

    static std::string table_of(const QString& kind) {
        Dataset data = blobs(240, kind == "wide" ? 300 : 3, 3, 1);
        if (kind == "wide") data.values += 9 * blobs(240, 300, 1, 2).values;
        if (kind == "repeated rows") data.values = (data.values / 2).array().round();
        for (Index row = 0; row < data.size() && kind == "a rare class"; ++row)
            data.labels[row] = row % 18 == 0;
        return kind == "text with gaps" ? patients_csv(240, 1) : csv_of(data);
    }

    static QByteArray bytes_of(const QString& path) {
        return QByteArray::fromStdString(read_file(path.toStdString()));
    }

private slots:
    static void every_front_end_gives_the_same_predictions_data() {
        QTest::addColumn<QString>("kind");
        for (const char* kind : {"numbers", "text with gaps", "wide", "repeated rows", "a rare class"})
            QTest::newRow(kind) << kind;
    }

    static void every_front_end_gives_the_same_predictions() {
        QFETCH(const QString, kind);
        const Sandbox sandbox;
        write_file(sandbox.path("all.csv").toStdString(), table_of(kind));
        sandbox.run("head -n 141 all.csv > train.csv; (head -n 1 all.csv; tail -n 100 all.csv) > new.csv");
        const QString command = sandbox
                                    .run(
                                        "plml train train.csv --model m.plml >/dev/null && plml predict "
                                        "m.plml new.csv | tail -n +2 | cut -d, -f2")
                                    .out;
        QCOMPARE(command.count('\n'), 100);
        const auto lines = [](const std::vector<std::string>& classes, const std::vector<int>& answers) {
            return to_qt(joined(gather(classes, answers), "\n") + "\n");
        };

        Window window;
        window.open_file(sandbox.path("train.csv").toStdString());
        window.files().open_test_file(to_path(sandbox.path("new.csv")));
        window.settle();
        window.settle();
        QCOMPARE(lines(window.project().data->schema.classes, window.fit()->predicted), command);

        const Predictor library = Predictor::train_file(sandbox.path("train.csv").toStdString());
        const Array rows = library.read_rows(sandbox.path("new.csv").toStdString());
        QCOMPARE(lines(library.classes(), library.predict(rows.view())), command);

        if (!QFile::exists(PLML_PROGRAM_DIR "/../python")) QSKIP("The Python package was not built.");
        const Outcome python = sandbox.run("PYTHONPATH=" PLML_PROGRAM_DIR
                                           "/../python /usr/bin/python3 -B -c '"
                                           R"(
import pandas, plml
train, new = (pandas.read_csv(name).drop(columns=["patient_id", "name"], errors="ignore") for name in ("train.csv", "new.csv"))
model = plml.PLMLClassifier().fit(train.iloc[:, :-1], train.iloc[:, -1])
print(*model.predict(new.iloc[:, :-1]), sep="\n")')");
        QVERIFY2(python.out == command, qPrintable(python.errors));
    }

    static void nothing_private_is_in_what_is_handed_out() {
        const Sandbox sandbox;
        sandbox.run("mkdir MARKED-FOLDER out");
        const Dataset data = blobs(90, 2, 3, 1);
        std::string text = "name,x,y,class\n";
        for (Index row = 0; row < data.size(); ++row)
            text +=
                fmt::format("{}-{},{},{},c{}\n", data.labels[row] == 2 ? "MARKED-LEFT-OUT" : "MARKED-NAME",
                            row, data.values(row, 0), data.values(row, 1),
                            row % 7 == 0 && row % 3 < 2 ? 1 - row % 3 : row % 3);
        const QString table = sandbox.path("MARKED-FOLDER/t.csv");
        write_file(table.toStdString(), text);
        const QString flags = table + " --classes c0,c1 --test=" + table;
        QCOMPARE(sandbox
                     .run("plml train " + flags + " --model out/command.plml && plml compare " + flags +
                          " --report $PWD/out/command.html && plml compare " + flags +
                          " --id name --report asked.html")
                     .code,
                 0);

        Window window;
        window.session().send(&Files::load, {.path = table.toStdString(), .classes = {"c0", "c1"}}, {});
        window.settle();
        window.trigger("compare");
        window.click("run Compare");
        window.analysis().write_report(to_path(sandbox.path("out/report.html")));
        window.settle();
        save_project(window.session().to_save(), sandbox.path("out/window.plml").toStdString());
        const Lesson lesson{"Lesson", {window.session().to_step()}};
        const Json start = scene_start(lesson.steps[0]);
        write_file(sandbox.path("out/page").toStdString(),
                   json_text(start) +
                       QByteArray::fromBase64(start.at("project").get<std::string>().c_str()).toStdString());
        const std::string step = parse_json(encode_lesson(lesson)).at("steps").at(0).at("project");
        write_file(sandbox.path("out/lesson").toStdString(),
                   encode_lesson(lesson) + QByteArray::fromBase64(step.c_str()).toStdString());

        const QStringList files = QDir(sandbox.path("out")).entryList(QDir::Files);
        QCOMPARE(files.size(), 6);
        for (const QString& name : files) {
            const QByteArray bytes = bytes_of(sandbox.path("out/" + name));
            QVERIFY2(!bytes.contains("MARKED-FOLDER") && !bytes.contains("MARKED-LEFT-OUT") &&
                         !bytes.contains(sandbox.path("").toUtf8()),
                     qPrintable(name));
            QVERIFY2(bytes.contains("MARKED-NAME") == name.endsWith(".plml"), qPrintable(name));
        }
        QVERIFY(bytes_of(sandbox.path("asked.html")).contains("MARKED-NAME"));
    }

    static void a_project_finds_its_table_after_a_move_and_shows_its_comparison() {
        const Sandbox sandbox;
        sandbox.run("mkdir -p old/data; cp $IRIS old/data/t.csv");
        Window window;
        window.open_file(sandbox.path("old/data/t.csv").toStdString());
        window.trigger("compare");
        window.click("run Compare");
        const auto before = window.findChild<ComparePage*>()->result();
        const QString verdict = window.find<QLabel>("verdict")->text();
        QVERIFY(window.save_to(sandbox.path("old/p.plml")));
        sandbox.run("mv old new");
        window.open_file(sandbox.path("new/p.plml").toStdString());
        QCOMPARE(to_qt(window.project().source.path.string()), sandbox.path("new/data/t.csv"));
        const auto after = window.findChild<ComparePage*>()->result();
        QVERIFY(after && after != before && window.find<QLabel>("verdict")->text() == verdict);
        QCOMPARE(html_report(window.project(), after->comparison, ""),
                 html_report(window.project(), before->comparison, ""));
    }
};

const bool one_product_test = registered<OneProductTest>();

}  // namespace plml::test

#include "one_product_test.moc"
