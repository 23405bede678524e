// What programs written against release 1 rely on. The files in tests/data/release-1 were recorded from
// commit f7b7f09. Later releases may add flags and keys, but must not make these tests fail.
#include "core/io/files.h"
#include "core/io/storage/project_json.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

#include <plml/plml.h>

#include <set>

namespace plml::test {

class Release1Test : public QObject {
    Q_OBJECT

    static Json recorded(const std::string& name) {
        return parse_json(read_file(data_path("release-1/" + name)));
    }

    /// The path to the first recorded value that `now` lacks or has changed, or nothing.
    static std::optional<std::string> first_change(const Json& then, const Json& now,
                                                   const std::string& key) {
        // Times vary, sentences may be reworded, and a solver may take another way to the same optimum.
        static const std::set<std::string> kind_only{"seconds", "load",     "train", "predict",   "tune",
                                                     "gap",     "warnings", "notes", "iterations"};
        if (then.is_number() ? !now.is_number() : then.type() != now.type()) return key;
        if (kind_only.contains(key) && !then.is_object()) return std::nullopt;
        if (then.is_number_float()) {
            // The solvers stop within 1% of the optimum.
            const double tolerance = key == "objective" ? 1e-2 : 1e-9;
            return close_to(now, then, tolerance) ? std::nullopt : std::optional(key);
        }
        if (!then.is_structured()) return then == now ? std::nullopt : std::optional(key);
        if (then.is_array() && then.size() != now.size()) return key;
        for (const auto& [name, value] : then.items()) {
            if (then.is_object() && !now.contains(name)) return name;
            const Json& other = then.is_array() ? now.at(std::stoi(name)) : now.at(name);
            if (const auto change = first_change(value, other, name)) return key + "/" + *change;
        }
        return std::nullopt;
    }

    /// Numbers may differ in their last digits between processors.
    static bool same_text(const QString& then, const QString& now) {
        const QRegularExpression separator("[,\n]");
        return std::ranges::equal(
            then.split(separator), now.split(separator), [](const QString& a, const QString& b) {
                return a == b || (a.toDouble() != 0 && close_to(b.toDouble(), a.toDouble(), 1e-12));
            });
    }

private slots:
    static void every_flag_is_still_there() {
        const Json commands = recorded("flags.json");
        QCOMPARE(commands.size(), 8);
        for (const auto& [command, flags] : commands.items()) {
            if (command == "plml-explorer" && !QFile::exists(PLML_PROGRAM_DIR "/plml-explorer")) continue;
            const QString help = Sandbox().run(QString::fromStdString(command) + " --help").out;
            for (const Json& flag : flags) {
                const QRegularExpression listed("^ +(-\\w,)?" + QString::fromStdString(flag) + "\\s",
                                                QRegularExpression::MultilineOption);
                QVERIFY2(help.contains(listed), (command + " " + flag.get<std::string>()).c_str());
            }
        }
    }

    static void commands_give_the_same_results_and_exit_codes_data() {
        QTest::addColumn<int>("number");
        for (int number = 0; const Json& command : recorded("commands.json"))
            QTest::newRow(command.at("line").get<std::string>().c_str()) << number++;
    }

    static void commands_give_the_same_results_and_exit_codes() {
        QFETCH(const int, number);
        Json then = recorded("commands.json").at(number);
        const Outcome now = Sandbox().run(QString::fromStdString(then.at("line")));
        QCOMPARE(now.code, then.at("code").get<int>());
        if (then.contains("json")) {
            const Json said = parse_json(now.out.toStdString());
            // Rounding in the first pass decides the impostors of the second: with α1 changed by one part in
            // 10¹², release 1 itself ends at 94 in place of 65. PipelineTest checks that pass against its own
            // optimum.
            if (then.at("line").get<std::string>().find("--passes 2") != std::string::npos) {
                for (const char* key : {"objective", "triplets"}) {
                    QVERIFY(said.at("metrics").at(key) > 0);
                    then.at("json").at("metrics").erase(key);
                }
            }
            QCOMPARE(first_change(then.at("json"), said, "").value_or("none"), "none");
        } else {
            QVERIFY2(same_text(QString::fromStdString(then.at("text")), now.out), qPrintable(now.out));
        }
    }

    /// Each call goes through a pointer of release 1's exact type, so a changed signature does not compile.
    static void the_library_has_the_same_calls() {
        using Row = std::vector<double>;
        using Rows = std::vector<Row>;
        using Text = std::string;
        using Texts = std::vector<Text>;
        using Options = std::map<Text, Text>;
        static_assert(std::is_same_v<Predictor::Row, Row> && std::is_same_v<Predictor::Options, Options>);
        static_assert(std::is_base_of_v<std::runtime_error, Error> && std::is_copy_assignable_v<Predictor>);
        static_assert(sizeof(Predictor) == sizeof(std::shared_ptr<void>));
        Predictor (*const train)(const Rows&, const Texts&, const Options&) = &Predictor::train;
        Predictor (*const train_file)(const Text&, const Options&, const Text&) = &Predictor::train_file;
        Predictor (*const load)(const Text&) = &Predictor::load;
        void (Predictor::* const save)(const Text&) const = &Predictor::save;
        Texts (Predictor::* const predict)(const Rows&) const = &Predictor::predict;
        Row (Predictor::* const weights_at)(const Row&) const = &Predictor::weights_at;
        double (Predictor::* const distance)(const Row&, const Row&) const = &Predictor::distance;
        Rows (Predictor::* const anchors)() const = &Predictor::anchors;
        using List = Texts (Predictor::*)() const;
        const std::array<List, 3> lists{&Predictor::features, &Predictor::classes, &Predictor::warnings};

        const QTemporaryDir folder;
        const Text copy = folder.filePath("copy.plml").toStdString();
        (load(data_path("version-1.plml")).*save)(copy);
        const Predictor model = load(copy);
        const Row flower{6, 3, 4.5, 1.5};
        QCOMPARE((model.*predict)({flower}), Texts{"versicolor"});
        QVERIFY(close_to((model.*weights_at)(flower).at(0), 0.718181537182, 1e-10));
        QVERIFY(close_to((model.*distance)(flower, {5, 3.4, 1.5, 0.2}), 4.95136878618, 1e-10));
        QVERIFY(close_to((model.*anchors)().at(0).at(0), 6.21794871795, 1e-10));
        QCOMPARE((model.*lists[0])(), (Texts{"sepal_length", "sepal_width", "petal_length", "petal_width"}));
        QCOMPARE((model.*lists[1])(), (Texts{"setosa", "versicolor", "virginica"}));
        QCOMPARE((model.*lists[2])(), Texts());
        QCOMPARE(train_file(sample_path("iris.csv"), {{"anchors", "7"}}, "5").anchors().size(), 7);
        QCOMPARE(train({{0}, {1}, {8}, {9}}, {"a", "a", "b", "b"}, {}).predict({{7}}), Texts{"b"});
        QCOMPARE(Predictor::train_file(sample_path("iris.csv")).anchors().size(), 20);
        QVERIFY_THROWS_EXCEPTION(Error, Predictor::train({{1}, {2}}, {"a", "a"}));
    }
};

const bool release_1_test = registered<Release1Test>();

}  // namespace plml::test

#include "release_1_test.moc"
