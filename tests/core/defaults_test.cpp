// With no flags, the answer is right.
#include "core/base/ranking.h"
#include "core/project/analysis.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

namespace plml::test {

class DefaultsTest : public QObject {
    Q_OBJECT

    /// Three questions with three answers each. The class follows their sum in 85% of the rows.
    static Dataset survey(Index rows, int seed) {
        Random random = random_for(seed);
        Matrix answers(rows, 3);
        for (double& answer : answers.reshaped()) answer = random.below(3);
        std::vector<int> labels;
        for (const auto& row : answers.rowwise())
            labels.push_back((row.sum() > 3) == (random.below(100) < 85));
        return dataset_of(answers, labels);
    }

private slots:
    static void no_vote_depends_on_the_order_of_the_rows() {
        for (int seed = 1; seed <= 12; ++seed) {
            // With few rows some places are empty, and their queries lie as far from several others.
            const Dataset data = survey(seed % 2 == 0 ? 30 : 600, seed);
            const Dataset queries = survey(200, 100 + seed);
            const auto answers = [&](const auto& order) {
                Rows rows = data.all_rows();
                std::ranges::sort(rows, order, [&](int row) { return data.labels[row]; });
                Project project = project_of(data.subset(rows), "survey");
                project.settings = {.method = Method::euclidean,
                                    .k = 1 + seed % 5,
                                    .vote = seed % 3 == 0 ? Vote::distance : Vote::majority};
                return predict_dataset(Classifier(train_project(project).model), queries);
            };
            QCOMPARE(answers(std::less()), answers(std::greater()));
            if (data.size() == 600) QVERIFY(accuracy_of(queries.labels, answers(std::less())) > 0.78);
        }
    }

    static void a_project_keeps_its_split_and_its_settings() {
        const Sandbox sandbox;
        const QJsonDocument first =
            sandbox.run("plml train $IRIS --holdout 0.3 --floor 0.5 --model p.plml --json").json();
        const QJsonDocument again =
            sandbox.run("plml train p.plml --model p.plml >/dev/null && plml train p.plml --json").json();
        QVERIFY(first["test"]["rows"] == 45 && again["test"] == first["test"] &&
                again["settings"] == first["settings"]);
        QVERIFY(sandbox.run("plml train p.plml --holdout 0 --json").json()["test"].isNull());
    }

    static void no_output_replaces_an_input_or_another_output() {
        const Sandbox sandbox;
        sandbox.run(
            "cp $IRIS t.csv; ln t.csv hard.csv; ln -s . here; mkdir in; cp $DATA/version-1.answers "
            "in/A.ANSWERS; ln -s in/A.ANSWERS grades.csv");
        const QString sums = sandbox.run("cksum *.csv in/*").out;
        for (const char* line :
             {"compare t.csv --report o --predictions ./o", "compare t.csv --report o --predictions here/o",
              "compare t.csv --report hard.csv", "embed t.csv --out o --model o",
              "train t.csv --export o --model o/points.csv", "train t.csv --export o --model o",
              "grade in --out in/A.ANSWERS", "grade in --out grades.csv"}) {
            QVERIFY2(sandbox.run(QString("plml ") + line).code == 2, line);
            QVERIFY2(sandbox.run("cksum *.csv in/*").out == sums && !QFile::exists(sandbox.path("o")), line);
        }
    }

    static void predictions_keep_the_new_tables_own_ids() {
        const Sandbox sandbox;
        sandbox.run(
            "plml train $IRIS --model m.plml; awk -F, -v OFS=, '{ print NR == 1 ? \"specimen_id\" : \"S\" 7 "
            "* NR, $1, $2, $3, $4 }' $IRIS > new.csv");
        QVERIFY(sandbox.run("plml predict m.plml new.csv")
                    .out.startsWith("row,predicted,specimen_id\n1,setosa,S14\n"));
    }

    static void gains_and_ranks_are_by_the_chosen_score() {
        const Dataset data = blobs(600, 3, 2, 4);
        Rows rows = data.all_rows();
        std::erase_if(rows, [](int row) { return row % 2 == 1 && row % 12 != 1; });
        for (const Score score : {Score::accuracy, Score::balanced, Score::auc}) {
            for (const bool on_test_rows : {false, true}) {
                Project project = with_holdout(project_of(data.subset(rows), "rare"), 0.4);
                project.settings = {
                    .anchors = 4, .k = 3, .class_weight = ClassWeight::balanced, .score = score};
                const MethodComparison comparison =
                    compare_methods(project, {.on_test_rows = on_test_rows, .folds = 3});
                const auto shown = [&](const MethodResult& result) {
                    const std::array all{
                        result.confusion.accuracy(), result.confusion.balanced_accuracy(),
                        mean_area_under_roc(result.answers.probabilities, comparison.labels)};
                    return all.at(static_cast<std::size_t>(score));
                };
                for (const MethodResult& result : comparison.methods) {
                    const Difference gain = comparison.against(result.method);
                    QVERIFY(
                        close_to(gain.estimate, shown(comparison.of(Method::plml)) - shown(result), 1e-9));
                    QVERIFY(!result.plml_gain || (gain.low < gain.estimate && gain.estimate < gain.high));
                    QCOMPARE(comparison.rank_of(result),
                             1 + std::ranges::count_if(comparison.methods, [&](const MethodResult& other) {
                                 return shown(other) > shown(result) + 1e-9;
                             }));
                }
            }
        }
    }

    static void rows_equal_by_chance_are_scored_and_copies_stay_together() {
        const Dataset answers = survey(1500, 1);
        QCOMPARE(std::ssize(inseparable_units(answers, answers.all_rows())), 1500);
        const ComparisonOptions options{.folds = 5, .methods = {Method::plml}};
        QVERIFY(
            compare_methods(project_of(answers, "survey"), options).of(Method::plml).confusion.accuracy() >
            0.8);
        for (const Index columns : {2, 3, 20}) {
            Rows thrice(120);
            for (int i = 0; i < 120; ++i) thrice[i] = i % 40;
            const Dataset copied = blobs(40, columns, 2, 1).subset(thrice);
            QCOMPARE(inseparable_units(copied, copied.all_rows()).size(), 40);
        }
    }
};

const bool defaults_test = registered<DefaultsTest>();

}  // namespace plml::test

#include "defaults_test.moc"
