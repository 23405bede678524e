#include "core/evaluate/sweep.h"
#include "core/inspect/column_importance.h"
#include "core/project/analysis.h"
#include "core/tables/export/html_report.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class EvaluationTest : public QObject {
    Q_OBJECT

private slots:
    static void each_cell_of_a_sweep_is_the_accuracy_of_its_own_settings() {
        const TrainingSubset subset = training_subset(project_of(blobs(90, 3, 3, 1), "blobs"));
        const SweepAxis anchors{&setting_spec("anchors"), {2, 5}};
        const SweepAxis voters{&setting_spec("k"), {1, 3, 15}};
        const Matrix accuracies = run_sweep(subset, {{}, anchors, voters}).accuracies;
        QCOMPARE(accuracies(1, 2), CrossValidator(subset, 1).score({.anchors = 5, .k = 15}, {}));
        QVERIFY(accuracies.minCoeff() < accuracies.maxCoeff());
        QVERIFY(same_matrix(run_sweep(subset, {{}, voters, anchors}).accuracies, accuracies.transpose()));
        QVERIFY(same_matrix(run_sweep(subset, {{.anchors = 2}, voters}).accuracies,
                            accuracies.row(0).transpose()));
        QVERIFY(refusal_of([&] { run_sweep(subset, {{}, voters, voters}); }).contains("different"));
    }

    static void the_t_interval_equals_one_worked_by_hand() {
        // Mean 0.03 and variance 0.0005; t(4 degrees, 0.975) = 2.776445; the error is √((1/5 + 1/4) × 0.0005)
        // = 0.015.
        const Difference found =
            corrected_resampled_difference(std::array{0.02, 0.06, 0.0, 0.04, 0.03}, 0.25);
        QVERIFY(close_to(found.estimate, 0.03, 1e-12) && close_to(found.low, -0.01164668, 1e-8) &&
                close_to(found.high, 0.07164668, 1e-8));
        QCOMPARE(found.verdict(), Verdict::undecided);
        QCOMPARE(corrected_resampled_difference(std::array{0.05, 0.05}, 1, 0.05).verdict(),
                 Verdict::undecided);
    }

    static void newcombes_interval_equals_one_computed_apart() {
        // From Wilson limits found by bisection, in NumPy.
        const std::vector<std::pair<PairedCounts, std::array<double, 2>>> cases{
            {{36, 12, 2, 0}, {0.0569296, 0.3404276}},
            {{20, 12, 2, 16}, {0.0561564, 0.3292070}},
            {{900, 40, 25, 35}, {-0.0009937, 0.0314160}},
            {{50, 0, 0, 0}, {-0.0713476, 0.0713476}},
            {{2, 1, 97, 0}, {-0.9853665, -0.8721165}}};
        for (const auto& [counts, limits] : cases) {
            QVERIFY(close_to(newcombe_difference(counts).low, limits[0], 1e-6) &&
                    close_to(newcombe_difference(counts).high, limits[1], 1e-6));
        }
    }

    static void balanced_accuracy_averages_the_classes_that_occur() {
        Confusion confusion(3);
        confusion.add(std::array{0, 0, 0, 0, 2, 2}, std::array{0, 0, 0, 1, 2, 0});
        QVERIFY(close_to(confusion.accuracy(), 4.0 / 6, 1e-12) &&
                close_to(confusion.balanced_accuracy(), 0.625, 1e-12));
    }

    static void folds_are_stratified_and_keep_copies_and_groups_together() {
        for (int seed = 0; seed < 20; ++seed) {
            Dataset data = blobs(120, 2, 3, seed);
            for (const Fold& fold : make_folds(data, data.all_rows(), 5, random_for(seed)))
                QCOMPARE(data.subset(fold.held_out).class_sizes(), std::vector(3, 8));
            data.values.bottomRows(10) = data.values.topRows(10);
            for (int row = 0; row < 120; ++row) data.groups.push_back(row / 4);
            std::vector<int> fold_of(120, -1);
            int number = 0;
            for (const Fold& fold : make_folds(data, data.all_rows(), 5, random_for(seed))) {
                QCOMPARE(fold.training.size() + fold.held_out.size(), 120);
                for (const int row : fold.held_out) fold_of[row] = number;
                ++number;
            }
            for (int row = 0; row < 120; ++row)
                QVERIFY(fold_of[row] >= 0 && fold_of[row] == fold_of[row / 4 * 4] &&
                        fold_of[row] == fold_of[row % 110]);
        }
    }

    static void a_folds_held_out_rows_change_nothing_in_its_model() {
        Dataset data = blobs(150, 5, 3, 1);
        for (int row = 0; row < 150; row += 7) data.values(row, row % 5) = std::nan("");
        const Fold fold = make_folds(data, data.all_rows(), 5, random_for(1)).front();
        Dataset spoiled = data;
        for (const int row : fold.held_out) {
            spoiled.values.row(row).setConstant(1e3 * row);
            spoiled.labels[row] = 0;
        }
        const auto fitted = [&](const Dataset& of) {
            const TrainingSubset subset{std::make_shared<Dataset>(of), fold.training};
            return Pipeline(subset.data, subset.rows).train({tune(subset, {.pca = 3}, 5).settings}).model;
        };
        const Model one = fitted(data);
        const Model other = fitted(spoiled);
        QVERIFY(one.settings == other.settings &&
                one.training_set->space.fill == other.training_set->space.fill);
        QVERIFY(same_matrix(one.training_set->points(), other.training_set->points()) &&
                same_matrix(one.anchors, other.anchors) && same_matrix(one.basis, other.basis));
    }

    static void a_holdout_keeps_copies_together_and_every_class_in_training() {
        for (int seed = 0; seed < 20; ++seed) {
            Dataset data = blobs(90, 2, 3, seed);
            data.values.bottomRows(30) = data.values.topRows(30);
            const HeldOut by_rows = stratified_holdout(data, 0.3, seed);
            for (int row = 0; row < 30; ++row) QCOMPARE(by_rows[row], by_rows[row + 60]);
            QVERIFY(std::abs(std::ranges::count(by_rows, true) - 27) <= 3);
            for (int row = 0; row < 90; ++row) data.groups.push_back(row % 6);
            const Dataset training = data.subset(rows_where(stratified_holdout(data, 0.6, seed), false));
            QCOMPARE(training.class_sizes(), std::vector(3, 15));
        }
    }

    static void a_holdout_keeps_copies_together_across_groups_and_labels() {
        for (int seed = 0; seed < 20; ++seed) {
            Dataset data = blobs(120, 2, 3, seed);
            data.values.bottomRows(20) = data.values.topRows(20);
            for (int row = 0; row < 120 && seed % 2 == 0; ++row) data.groups.push_back(row / 3);
            const HeldOut held_out = stratified_holdout(data, 0.3, seed);
            for (int row = 0; row < 20; ++row) QCOMPARE(held_out[row], held_out[row + 100]);
            QVERIFY(std::ranges::count(held_out, true) >= 35);
        }
    }

    static void a_holdout_of_groups_takes_its_share_of_each_class() {
        Dataset data = blobs(120, 2, 3, 1);
        for (int row = 0; row < 120; ++row) data.groups.push_back(row % 24);
        for (int seed = 0; seed < 20; ++seed) {
            const Rows held_out = rows_where(stratified_holdout(data, 0.25, seed), true);
            QCOMPARE(data.subset(held_out).class_sizes(), std::vector(3, 10));
        }
    }

    static void the_users_own_settings_are_the_first_to_be_tried() {
        const Settings start{.scale = Scaling::none, .alpha1 = 0.01};
        const Settings found = tune(training_subset(example("lanes")), start, 1).settings;
        QVERIFY(found.scale == start.scale && found.alpha1 == start.alpha1);
    }

    static void test_rows_choose_nothing() {
        Project project = example("moons");
        const TuningResult first = tune_project(project, 6);
        project.test = example("rings").test;
        const TuningResult second = tune_project(project, 6);
        QVERIFY(first.tuned.settings == second.tuned.settings &&
                first.after.accuracy() > second.after.accuracy() + 0.2);
        QCOMPARE(first.tuned.evaluations, 6);
    }

    static void tuning_mends_a_bad_start() {
        Project project = example("lanes");
        project.settings.anchors = 1;
        project.settings.k = 9;
        const TuningResult result = tune_project(project, 12);
        QVERIFY(result.before.accuracy() < 0.9 && result.after.accuracy() > 0.97);
    }

    static void the_verdict_is_better_on_lanes_and_seldom_on_shuffled_labels() {
        QCOMPARE(compare_methods(example("lanes"), {}).against(Method::euclidean).verdict(), Verdict::better);
        QCOMPARE(compare_methods(example("lanes"), {.on_test_rows = true}).against(Method::global).verdict(),
                 Verdict::better);
        int undecided = 0;
        for (int seed = 1; seed <= 20; ++seed) {
            Dataset data = *example("lanes", seed).data;
            Random random = random_for(seed);
            for (std::size_t i = data.labels.size(); i > 1; --i)
                std::swap(data.labels[i - 1], data.labels[random.below(static_cast<int>(i))]);
            undecided +=
                compare_methods(project_of(data, "shuffled"), {}).against(Method::euclidean).verdict() ==
                Verdict::undecided;
        }
        qInfo("undecided for %d of 20 seeds", undecided);
        QVERIFY(undecided >= 17);
    }

    static void a_tiny_class_is_a_warning_and_its_name_stays_text() {
        Dataset data = blobs(30, 2, 2, 1);
        std::ranges::fill(data.labels, 0);
        data.labels[4] = 1;
        data.schema.classes[1] = "<script>";
        const Project project = project_of(data, "<i>");
        const MethodComparison comparison = compare_methods(project, {.tune = true, .budget = 2});
        QVERIFY(mentions(comparison.warnings, "'<script>'") &&
                close_to(comparison.majority_rate, 29.0 / 30, 1e-12));
        const QString html = QString::fromStdString(html_report(project, comparison, "plml compare '<u>'"));
        QVERIFY(html.contains("&lt;script&gt;") && !html.contains("<script") && !html.contains("<i>") &&
                !html.contains("<u>"));
    }

    static void feature_shares_find_the_direction_across_the_lanes() {
        const Project project = example("lanes");
        const Classifier classifier(train_project(project).model);
        const Matrix shares = feature_shares(classifier, *project.data);
        for (Index l = 0; l < shares.rows(); ++l)
            QVERIFY(shares(l, classifier.model().anchors(l, 0) < 0 ? 1 : 0) > 0.7 &&
                    close_to(shares.row(l).sum(), 1, 1e-12));
    }
};

const bool evaluation_test = registered<EvaluationTest>();

}  // namespace plml::test

#include "evaluation_test.moc"
