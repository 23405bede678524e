#include "core/base/text.h"
#include "core/storage/files.h"
#include "core/storage/project_json.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

#include <QRegularExpression>

namespace plml::test {

class SampleFilesTest : public QObject {
    Q_OBJECT

    static bool matches(const QString& text, const Json& pattern) {
        return text.contains(
            QRegularExpression(QString::fromStdString(pattern), QRegularExpression::CaseInsensitiveOption));
    }

    static void compare_data(const Json& data, const Json& expected) {
        QCOMPARE(data.at("rows").get<int>(), expected.at("rows").get<int>());
        const Json& classes = data.at("classes");
        if (expected.contains("classes"))
            QCOMPARE(nlohmann::json(classes).dump(), nlohmann::json(expected.at("classes")).dump());
        QCOMPARE(classes.size(), expected.value("class_count", classes.size()));
        const Json& features = data.at("features");
        for (const char* key : {"means", "names"})
            QCOMPARE(features.size(), expected.value(key, features).size());
        for (std::size_t j = 0; j < features.size(); ++j) {
            if (expected.contains("lacks")) QVERIFY(features[j].at("name") != expected.at("lacks"));
            if (expected.contains("means"))
                QVERIFY(close_to(features[j].at("mean"), expected.at("means").at(j), 1e-8));
            if (expected.contains("names"))
                QCOMPARE(features[j].at("name").dump(), expected.at("names").at(j).dump());
        }
    }

private slots:
    static void each_gives_its_known_result_data() {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("name");
        for (const char* folder : {"inputs/", "more-inputs/", "ml-inputs/"}) {
            const Json all = parse_json(read_file(data_path(folder) + "expected.json"));
            for (const auto& [name, expected] : all.items())
                QTest::newRow(name.c_str()) << folder << name.c_str();
        }
    }

    static void each_gives_its_known_result() {
        QFETCH(const QString, folder);
        QFETCH(const QString, name);
        const Json expected =
            parse_json(read_file(data_path(folder.toStdString()) + "expected.json")).at(name.toStdString());
        // From standard input, so that the file's name is in no message.
        const Outcome outcome = Sandbox().run(
            "plml train - --json " +
            QString::fromStdString(joined(expected.value("args", std::vector<std::string>()), " "))
                .replace("{here}/", "\"$DATA\"/" + folder) +
            " < \"$DATA\"/" + folder + name);
        if (expected.contains("refused")) {
            QVERIFY2(outcome.code == 2 && matches(outcome.errors, expected.at("refused")),
                     qPrintable(outcome.errors));
            return;
        }
        QVERIFY2(outcome.code == 0, qPrintable(outcome.errors));
        if (expected.contains("or_warns") && matches(outcome.errors, expected.at("or_warns"))) return;
        const Json said = parse_json(outcome.out.toStdString());
        compare_data(said.at("data"), expected);
        QVERIFY(said.at("weights").at("objective").is_number() &&
                said.at("metrics").at("objective").is_number());
        QVERIFY2(matches(outcome.errors, expected.value("warns", "")), qPrintable(outcome.errors));
        if (expected.value("quiet", false)) QCOMPARE(outcome.errors, "");
        if (expected.contains("accuracy_from"))
            QVERIFY(said.at("test").at("accuracy") >= expected.at("accuracy_from"));
    }

    static void the_shipped_samples_raise_no_doubt() {
        for (const char* name : {"iris.csv", "wine.csv", "penguins.csv", "digits.csv"}) {
            for (const Ambiguity& ambiguity : open_project({.path = sample_path(name)}).ambiguities)
                QVERIFY2(ambiguity.remedy == Remedy::use_as_feature, ambiguity.text.c_str());
        }
    }

    static void a_row_without_values_and_a_broken_line_get_no_class() {
        const Sandbox sandbox;
        sandbox.run(
            R"(cp "$DATA"/hard-cases/* .; plml train units-model.csv --model units.plml; plml train broken-line.svm --model svm.plml)");
        const Outcome units = sandbox.run("plml predict units.plml units-row.csv");
        QVERIFY(units.out.startsWith("row,predicted\n1,\n2,oak\n") &&
                units.errors.contains("without any value: line 2"));
        const Outcome broken = sandbox.run("plml predict svm.plml broken-line.svm");
        QVERIFY(broken.out.contains("\n4,\n") && broken.errors.contains("index:value: line 4"));
    }

    static void a_full_disk_and_a_bad_folder_are_named() {
        const Sandbox sandbox;
        const Outcome full = sandbox.run(
            R"(plml train "$IRIS" --model m.plml >/dev/null; plml predict m.plml "$IRIS" --out /dev/full)");
        QVERIFY2(full.code == 1 && full.errors.contains("No space left"), qPrintable(full.errors));
        // The data is absent too, so the folder was checked first.
        QVERIFY(
            sandbox.run("plml train absent.csv --export m.plml/tables").errors.contains("Not a directory"));
    }
};

const bool sample_files_test = registered<SampleFilesTest>();

}  // namespace plml::test

#include "sample_files_test.moc"
