#include "core/project/analysis.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

namespace plml::test {

class FairScoresTest : public QObject {
    Q_OBJECT

    /// 40 subjects with 25 nearly equal rows each, and a class by the toss of a coin.
    static Project grouped_noise(int seed) {
        Random random = random_for(seed);
        const Matrix centres = normal_matrix(40, 3, random);
        Matrix values = 0.02 * normal_matrix(1000, 3, random);
        std::vector<int> labels;
        std::vector<int> groups;
        for (int subject = 0; subject < 40; ++subject) {
            values.middleRows(25 * subject, 25).rowwise() += centres.row(subject);
            labels.insert(labels.end(), 25, random.below(2));
            groups.insert(groups.end(), 25, subject);
        }
        Dataset data = dataset_of(values, labels);
        data.groups = groups;
        return project_of(data, "noise");
    }

    /// The first 30% of the rows are one row.
    static Dataset with_a_repeated_row() {
        Dataset data = blobs(1000, 3, 2, 1);
        data.values.topRows(300) = Vector(data.values.row(0)).replicate(300, 1);
        std::fill_n(data.labels.begin(), 297, 0);
        return data;
    }

private slots:
    static void grouped_noise_seldom_gets_a_verdict() {
        for (const bool on_test_rows : {true, false}) {
            int verdicts = 0;
            for (int seed = 1; seed <= 40; ++seed) {
                Project project = with_holdout(grouped_noise(seed), 0.3);
                project.settings.max_iterations = 15;
                const MethodComparison comparison =
                    compare_methods(project, {.on_test_rows = on_test_rows, .folds = 5});
                verdicts += !overall_verdict(comparison).starts_with("No detectable gain");
            }
            qInfo("%d of 40 get a verdict", verdicts);
            QVERIFY(verdicts <= 5);
        }
    }

    static void probabilities_on_grouped_noise_claim_little() {
        const MethodComparison comparison = compare_methods(grouped_noise(1), {.folds = 3});
        QVERIFY(comparison.of(Method::euclidean).answers.probabilities.rowwise().maxCoeff().mean() < 0.65);
    }

    static void copies_of_every_row_leave_the_interval_about_as_wide() {
        std::vector<PairedCounts> rows(150, {.both_right = 1});
        rows.insert(rows.end(), 30, {.only_first = 1});
        rows.insert(rows.end(), 20, {.only_second = 1});
        std::vector<PairedCounts> copied = rows;
        for (PairedCounts& unit : copied)
            unit = {20 * unit.both_right, 20 * unit.only_first, 20 * unit.only_second};
        QVERIFY(std::abs(clustered_difference(copied).low - clustered_difference(rows).low) < 0.002);
        QCOMPARE(clustered_difference(rows).low, newcombe_difference({150, 30, 20, 0}).low);
    }

    static void a_much_repeated_row_always_trains_and_the_share_holds() {
        const Dataset data = with_a_repeated_row();
        for (int seed = 1; seed <= 10; ++seed) {
            Warnings warnings;
            const Dataset held_out =
                data.subset(rows_where(stratified_holdout(data, 0.25, seed, &warnings), true));
            QVERIFY(std::abs(held_out.size() - 250) <= 1 && held_out.row_numbers.front() > 300 &&
                    mentions(warnings, "300 of the 1,000 rows"));
            QVERIFY(std::abs(held_out.class_sizes()[1] - data.class_sizes()[1] / 4) <= 1);
            for (const Fold& fold : make_folds(data, data.all_rows(), 4, random_for(seed)))
                QVERIFY(fold.held_out.size() == 175 && fold.held_out.front() >= 300 &&
                        fold.training.size() == 825);
        }
        Project project = project_of(data, "repeats");
        project.settings.max_iterations = 5;
        QVERIFY(mentions(compare_methods(project, {.folds = 2}).warnings, "always train") &&
                mentions(tune_project(project, 1).warnings, "always train"));
    }

    static void discrete_data_and_a_class_of_copies_are_still_scored_whole() {
        Dataset yes_or_no = blobs(1000, 5, 2, 1);
        yes_or_no.values = (yes_or_no.values.array() > 0.3).cast<double>();
        Dataset one_class_copied = blobs(120, 2, 2, 1);
        for (Index row = 0; row < 120; row += 2) one_class_copied.values.row(row).setZero();
        for (const Dataset& data : {yes_or_no, one_class_copied})
            QCOMPARE(scored_in(make_folds(data, data.all_rows(), 10, random_for(1))), data.size());
        QVERIFY(mentions(
            fold_warnings(make_folds(one_class_copied, one_class_copied.all_rows(), 10, random_for(1))),
            "uneven"));
    }

    static void a_split_that_misses_its_share_says_why() {
        Dataset data = blobs(60, 2, 2, 1);
        data.groups = data.labels;
        Warnings warnings;
        stratified_holdout(data, 0.25, 1, &warnings);
        QVERIFY(mentions(warnings, "Nothing can be held out") && mentions(warnings, "group"));
        for (int row = 0; row < 60; ++row) data.groups[row] = row % 4;
        stratified_holdout(data, 0.1, 1, &warnings);
        QVERIFY(mentions(warnings, "50% of the rows are held out, and not 10%"));
    }

    static void a_comparison_after_tuning_gives_no_verdict_unless_all_are_tuned() {
        const Project plain = sample("iris.csv");
        const Project tuned = with_tuned_settings(plain, {.anchors = 3, .k = 7});
        QVERIFY(overall_verdict(compare_methods(tuned, {.folds = 2})).find("not fair") != std::string::npos);
        QVERIFY((with_settings(tuned, {.anchors = 3, .k = 7, .floor = 0.5}).before_tuning ==
                 Settings{.floor = 0.5}));
        const ComparisonOptions options{.folds = 2, .tune = true, .budget = 1};
        const MethodComparison fair = compare_methods(tuned, options);
        QVERIFY(fair.unfairness.empty() &&
                fair.of(Method::plml).settings == compare_methods(plain, options).of(Method::plml).settings);
    }

    static void a_score_below_the_commonest_class_gets_a_warning() {
        const Outcome done = Sandbox().run(
            "awk 'BEGIN { print \"x,class\"; for (i = 0; i < 400; i++) print i \",\" (i % 4 ? \"a\" : \"b\") "
            "}' | plml train - --features x --k 1 --vote majority --holdout 0.25 --json");
        QVERIFY(done.json()["test"]["majority_rate"] == 0.75 && done.errors.contains("below the 75.00%"));
    }

    static void compare_writes_the_answers_behind_its_scores() {
        const Sandbox sandbox;
        const QJsonValue plml =
            sandbox.run("plml compare $IRIS --folds 3 --predictions p.csv --json").json()["methods"]["plml"];
        const auto counted_by_awk = [&](const QString& condition) {
            return sandbox.run("awk -F, '" + condition + "' p.csv | wc -l").out.toDouble();
        };
        QCOMPARE(sandbox.run("head -n 1 p.csv").out,
                 "row,label,euclidean,global,clustered,plml,p_setosa,p_versicolor,p_virginica\n");
        const double hits = counted_by_awk(R"($2 == "virginica" && $6 == $2)");
        QVERIFY(close_to(plml["recall"]["virginica"].toDouble(), hits / 50, 1e-12) &&
                plml["auc"].toDouble() > 0.97);
        QVERIFY(close_to(plml["precision"]["virginica"].toDouble(),
                         hits / counted_by_awk(R"($6 == "virginica")"), 1e-12));
    }

    static void sweep_gives_the_numbers_of_the_sliders_curves() {
        const Sandbox sandbox;
        const QJsonArray results =
            sandbox.run("plml sweep $IRIS --vary k=1,9 --vary anchors=2,4 --methods global,plml --json")
                .json()["results"]
                .toArray();
        QCOMPARE(results.size(), 8);
        const QJsonValue last = results.last();
        QVERIFY(last["method"] == "plml" && last["k"] == 9 && last["anchors"] == 4);
        const Project project =
            open_project({.path = sample_path("iris.csv"), .settings = {{"anchors", "4"}, {"k", "9"}}})
                .project;
        QCOMPARE(last["accuracy"].toDouble(),
                 CrossValidator(training_subset(project), 1).score(project.settings, {}));
        QVERIFY(sandbox.run("plml sweep $IRIS --vary pca").errors.contains("--vary pca=A,B"));
        QVERIFY(sandbox.run("plml sweep $IRIS --vary k=1 --vary k=3").errors.contains("twice"));
    }
};

const bool fair_scores_test = registered<FairScoresTest>();

}  // namespace plml::test

#include "fair_scores_test.moc"
