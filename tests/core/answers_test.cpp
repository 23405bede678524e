#include "core/evaluate/scores.h"
#include "core/project/analysis.h"
#include "core/project/edits.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

#include <plml/plml.h>

namespace plml::test {

class AnswersTest : public QObject {
    Q_OBJECT

    /// Two normal clouds, `apart` deviations from each other along the first axis. One row in `rarity` is of
    /// class 1.
    static Dataset two_normals(Index rows, Index dimensions, int rarity, double apart, std::uint64_t seed) {
        Random random = random_for(seed);
        Matrix values = normal_matrix(rows, dimensions, random);
        std::vector<int> labels(rows);
        for (Index i = 0; i < rows; ++i) values(i, 0) += apart * (labels[i] = i % rarity == 0 ? 1 : 0);
        return dataset_of(values, labels);
    }

    static Classifier trained(const Dataset& data, const Settings& settings) {
        Project project = project_of(data, "normals");
        project.settings = settings;
        return Classifier(train_project(project).model);
    }

    static Matrix queries_of(const Classifier& classifier, const Dataset& data) {
        return classifier.model().training_set->space.to_model(data.values);
    }

    static Confusion confusion_on(const Classifier& classifier, const Dataset& data) {
        Confusion confusion(2);
        confusion.add(data.labels, predict_dataset(classifier, data));
        return confusion;
    }

private slots:
    static void the_search_for_one_class_is_that_of_brute_force() {
        for (const Index dimensions : {2, 6}) {
            const Classifier classifier = trained(blobs(200, dimensions, 3, 1), {});
            const TrainingSet& set = *classifier.model().training_set;
            const Matrix queries = queries_of(classifier, blobs(40, dimensions, 3, 2));
            const NeighbourTable all = classifier.neighbours(queries, 200);
            for (int label = 0; label < 3; ++label) {
                const NeighbourTable found = classifier.neighbours(queries, 4, {}, label);
                for (Index i = 0; i < queries.rows(); ++i) {
                    std::vector<Neighbour> expected(all.of(i).begin(), all.of(i).end());
                    std::erase_if(expected,
                                  [&](const Neighbour& other) { return set.labels()[other.point] != label; });
                    QVERIFY(std::ranges::equal(found.of(i), std::span(expected).first(4), {},
                                               &Neighbour::point, &Neighbour::point));
                }
            }
        }
    }

    static void probabilities_are_near_the_true_ones() {
        const Classifier classifier = trained(two_normals(2000, 2, 2, 2, 1), {.k = 0});
        const Dataset test = two_normals(1000, 2, 2, 2, 2);
        const Matrix found = classifier.answer(queries_of(classifier, test)).probabilities;
        const Eigen::ArrayXd truth = 1 / (1 + (2 - 2 * test.values.col(0).array()).exp());
        QVERIFY((found.col(1).array() - truth).abs().mean() < 0.06);
    }

    static void the_class_given_has_the_largest_probability_also_on_awkward_data() {
        for (std::uint64_t seed = 1; seed <= 12; ++seed) {
            Dataset data = blobs(3 + 9 * static_cast<Index>(seed - 1), 2 + seed % 4, 3, seed);
            // Repeats, some with other labels, and a class of one row.
            if (seed % 2 == 0) data.values = data.values.array().round();
            data.schema.classes.emplace_back("lone");
            data.labels.back() = 3;
            const Settings settings{.k = static_cast<int>(seed % 3) * 2,
                                    .vote = Vote::soft,
                                    .class_weight = static_cast<ClassWeight>(seed % 5 == 0)};
            const Classifier classifier = trained(data, settings);
            const Matrix queries = queries_of(classifier, data);
            const Answers answers = classifier.answer(queries);
            QCOMPARE(answers.classes, classifier.predict(queries));
            for (Index i = 0; i < queries.rows(); ++i) {
                QVERIFY(close_to(answers.probabilities.row(i).sum(), 1, 1e-12) &&
                        answers.probabilities.minCoeff() >= 0);
                QCOMPARE(answers.probabilities(i, answers.classes[i]),
                         answers.probabilities.row(i).maxCoeff());
            }
        }
    }

    /// Plain distance learns nothing, so its inner folds must come to the same as leaving one out.
    static void the_automatic_k_is_the_best_on_the_other_rows() {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            const Dataset data = two_normals(120, 2, 2, 1.5, seed);
            Settings settings{.method = Method::euclidean};
            std::pair best(-1.0, 0);
            for (const int k : {1, 3, 5, 7, 11, 15, 21, 31}) {
                settings.k = k;
                best =
                    std::max(best, {accuracy_of(data.labels, left_out_classes(trained(data, settings))), -k});
            }
            settings.k = 0;
            QCOMPARE(trained(data, settings).model().settings.k, -best.second);
            settings.threshold = 0.1;
            QCOMPARE(trained(data, settings).model().settings.k, -best.second);
        }
    }

    static void balanced_weights_find_a_rare_class() {
        const Dataset data = two_normals(2000, 3, 25, 2.5, 1);
        const Dataset test = two_normals(2000, 3, 25, 2.5, 2);
        const Confusion plain = confusion_on(trained(data, {.k = 0}), test);
        const Confusion balanced =
            confusion_on(trained(data, {.k = 0, .class_weight = ClassWeight::balanced}), test);
        // The best possible is 89%.
        QVERIFY(balanced.balanced_accuracy() > 0.83 && balanced.recall(1) > plain.recall(1) + 0.15);
    }

    static void a_threshold_cuts_the_rarer_classs_probability() {
        const Dataset data = two_normals(300, 2, 4, 2, 1);
        for (const double threshold : {0.1, 0.8}) {
            const Classifier classifier = trained(data, {.k = 5, .threshold = threshold});
            const Matrix queries = queries_of(classifier, two_normals(300, 2, 4, 2, 2));
            const Matrix chances = classifier.answer(queries).probabilities;
            const std::vector<int> given = classifier.predict(queries);
            for (Index i = 0; i < queries.rows(); ++i) QCOMPARE(given[i] == 1, chances(i, 1) >= threshold);
        }
    }

    static void a_threshold_is_for_the_same_class_in_every_fold() {
        Project project = project_of(two_normals(206, 2, 2, 1, 1), "even");
        project.settings = {.method = Method::euclidean, .k = 9, .threshold = 0.1, .max_iterations = 5};
        QVERIFY(compare_methods(project, {}).of(Method::euclidean).confusion.recall(1) > 0.95);
        QVERIFY(Sandbox().run("plml train $IRIS --threshold 0.2").errors.contains("for two classes"));
    }

    /// The expected values are scikit-learn's.
    static void scores_and_curves_equal_those_computed_apart() {
        const std::vector truth{0, 0, 1, 1, 2, 2, 2, 0, 1, 2};
        const Matrix chances{{.6, .3, .1}, {.3, .4, .3}, {.3, .4, .3}, {.1, .8, .1}, {.2, .2, .6},
                             {.5, .2, .3}, {.1, .5, .4}, {.7, .2, .1}, {.4, .3, .3}, {.1, .1, .8}};
        Confusion confusion(3);
        confusion.add(truth, std::vector{0, 1, 1, 1, 2, 0, 1, 0, 0, 2});
        // Recall, precision, F1, area under the ROC curve, and average precision.
        const Matrix expected{{0.666667, 0.5, 0.571429, 0.880952, 0.833333},
                              {0.666667, 0.5, 0.571429, 0.809524, 0.666667},
                              {0.5, 1, 0.666667, 0.9375, 0.892857}};
        for (int label = 0; label < 3; ++label) {
            const ClassCurves curves = class_curves(chances, truth, label);
            const Vector found{{confusion.recall(label), confusion.precision(label), confusion.f1(label),
                                curves.auc, curves.average_precision}};
            QVERIFY(found.isApprox(expected.row(label), 1e-5));
        }
        QVERIFY(close_to(mean_area_under_roc(chances, truth), expected.col(3).mean(), 1e-5));
        const Matrix roc{{0, 0}, {0, 0.25}, {0, 0.5}, {0, 0.75}, {0.5, 1}, {1, 1}};
        QVERIFY(class_curves(chances, truth, 2).roc.isApprox(roc, 1e-5));
    }

    static void changed_labels_lead_the_suspects() {
        for (int start = 10; start < 70; start += 20) {
            Project project = open_project({.path = sample_path("penguins.csv")}).project;
            std::set<int> changed;
            for (int row = start; changed.size() < 5; row += 67) {
                project = with_rows_relabelled(project, {row}, (project.data->labels[row] + 1) % 3);
                changed.insert(row + 1);
            }
            const MethodComparison comparison = compare_methods(project, {.folds = 5});
            const std::vector<int> suspects = gather(comparison.rows, suspect_labels(comparison, 10));
            QVERIFY(std::ranges::count_if(suspects, [&](int row) { return changed.contains(row); }) >= 4);
        }
    }

    static void tuning_says_when_it_gives_up_a_rare_class_and_can_aim_at_it() {
        Project project = with_holdout(project_of(two_normals(900, 2, 12, 1.5, 3), "rare"), 0.4);
        project.settings.method = Method::euclidean;
        QVERIFY(mentions(tune_project(project, 3).warnings, "lowered the recall of 'c1'"));
        for (const Score score : {Score::balanced, Score::auc}) {
            project.settings.score = score;
            const TuningResult result = tune_project(project, 3);
            QVERIFY(result.tuned.inner_accuracy > 0.7 && result.tuned.inner_accuracy < 0.9);
            QCOMPARE(result.tuned.settings.class_weight == ClassWeight::balanced, score == Score::balanced);
            QVERIFY(score == Score::auc ||
                    result.after.balanced_accuracy() > result.before.balanced_accuracy() + 0.1);
        }
    }

    static void the_library_and_predict_give_the_same_probabilities() {
        const Sandbox sandbox;
        sandbox.run("plml train $IRIS --k auto --holdout 0.5 --model m.plml");
        const QStringList lines =
            sandbox.run("plml predict m.plml $IRIS --probabilities --keep sepal_width").out.split('\n');
        QCOMPARE(lines[0], "row,predicted,sepal_width,p_setosa,p_versicolor,p_virginica");
        const Predictor::Row chances = Predictor::load(sandbox.path("m.plml").toStdString())
                                           .probabilities({std::array{5.9, 3.2, 4.8, 1.8}.data(), 1, 4})
                                           .values;
        QVERIFY(lines[71].section(',', 2, 2) == "3.2" &&
                close_to(lines[71].section(',', 5).toDouble(), chances[2], 1e-12));
    }
};

const bool answers_test = registered<AnswersTest>();

}  // namespace plml::test

#include "answers_test.moc"
