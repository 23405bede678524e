#include "core/data/inlier_range.h"
#include "core/storage/project_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"
#include "tests/support/whole_drawing.h"

namespace plml::test {

class ExtremeValuesTest : public QObject {
    Q_OBJECT

    static Project with_wild_row(Index dimensions, double value) {
        Dataset data = blobs(240, dimensions, 3, 5);
        data.values.row(100).setConstant(value);
        Project project = project_of(data, "");
        project.test = std::make_shared<Dataset>(blobs(600, dimensions, 3, 5));
        return project;
    }

    static ProjectFile saved_and_opened(const ProjectFile& saved) {
        std::string bytes;
        encode_project(saved, [&](std::string_view part) { bytes += part; });
        return decode_project(bytes);
    }

private slots:
    static void the_bulk_leaves_out_only_what_lies_beyond_a_gap() {
        for (int seed = 0; seed < 50; ++seed) {
            Random random = random_for(seed);
            Matrix values = normal_matrix(100 + random.below(400), 4, random);
            values.col(1) = values.col(1).array().exp();
            values.col(2) = (values.col(2).array() > 2).select((50 * values.col(2)).array().round(), 0);
            const Dataset clean = dataset_of(values, {0});
            values(3, 0) = -999;
            values(7, 0) = 1e300;
            values(9, 3) = 15;
            const Rows rows = clean.all_rows();
            const auto summaries = summarise_features(values, rows);
            const std::vector<Interval> inliers = inlier_ranges(values, rows, summaries);
            QCOMPARE(
                std::ranges::count_if(values.col(0), [&](double value) { return !inliers[0].holds(value); }),
                2);
            for (int j = 1; j < 4; ++j)
                QVERIFY(inliers[j].low == summaries[j].low && inliers[j].high == summaries[j].high);
        }
    }

    static void one_wild_row_costs_neither_iterations_nor_accuracy() {
        const Snapshot usual = trained_snapshot(with_wild_row(5, 0));
        for (const double value : {-9999.0, 999'999'999.0, 1.797e308}) {
            const Snapshot wild = trained_snapshot(with_wild_row(5, value));
            for (const auto stage : {&TrainingResult::weights, &TrainingResult::metrics})
                QVERIFY(((*wild.fit()->training).*stage).history.size() <
                        3 * ((*usual.fit()->training).*stage).history.size());
            QVERIFY(close_to(wild.fit()->accuracy.value_or(0), usual.fit()->accuracy.value_or(1), 0.03));
            const ProjectFile again = saved_and_opened({wild.project, {}, wild.fit()->training});
            QVERIFY(same_matrix(again.training->model.training_set->points(),
                                wild.fit()->model().training_set->points()));
        }
    }

    static void the_view_fits_the_bulk_and_marks_the_rest() {
        for (const bool three_d : {false, true}) {
            const Snapshot snapshot = trained_snapshot(with_wild_row(three_d ? 3 : 2, 1e9));
            const Scene scene = scene_of(snapshot, {.three_d = three_d, .layers = {Layer::points}});
            const Axis& axis = scene.projection->axes()[0];
            QVERIFY(axis.value(axis.extent.high) < 10);
            const Drawing drawing = whole_drawing(scene);
            QCOMPARE(drawing.markers.size(), 241);
            for (const Marker& marker : drawing.markers) QVERIFY(scene.visible()[0].holds(marker.at[0]));
            QCOMPARE(std::ranges::count(drawing.legend, "Row 101, far beyond the edge", &LegendEntry::text),
                     1);
        }
    }

    static void values_near_overflow_are_drawn() {
        const Snapshot snapshot =
            trained_snapshot(open_project({.path = data_path("hard-cases/near-overflow.csv")}).project);
        const Drawing drawing =
            whole_drawing(scene_of(snapshot, {.layers = {Layer::points, Layer::regions}}));
        QVERIFY(drawing.markers.size() == 4 &&
                std::set(drawing.background.pixels.begin(), drawing.background.pixels.end()).size() > 1);
    }

    static void a_project_whose_spread_is_near_overflow_is_drawn() {
        Project project = with_wild_row(2, 0);
        TrainingResult training = train_project(project);
        ModelSpace space = training.model.training_set->space;
        space.spread.setConstant(1e308);
        training.model.training_set = std::make_shared<TrainingSet>(
            make_training_set(*project.data, project.training_rows(), space, {}));
        const ProjectFile saved = saved_and_opened({project, {}, std::make_shared<TrainingResult>(training)});
        const auto placed = std::make_shared<PlacedRows>(
            place_rows(saved.project, saved.training->model.training_set->space));
        const auto snapshot =
            Snapshot{saved.project, placed}.with_fit(make_fit(saved.training, *placed, true));
        QVERIFY(!whole_drawing(scene_of(*snapshot, {})).background.pixels.empty());
    }

    static void a_query_that_is_not_finite_still_gets_a_class() {
        for (const Index dimensions : {2, 3, 9}) {
            const Classifier classifier(train_project(with_wild_row(dimensions, 0)).model);
            Matrix queries = Matrix::Zero(40, dimensions);
            for (Index i = 0; i < queries.rows(); ++i)
                queries(i, i % dimensions) =
                    std::array{std::nan(""), HUGE_VAL, -HUGE_VAL, 1e200, 1.0}.at(i % 5);
            for (const int label : classifier.predict(queries)) QVERIFY(label >= 0 && label < 3);
            QVERIFY(classifier.answer(queries).probabilities.allFinite());
        }
    }

    static void a_project_keeps_to_the_limit_of_classes() {
        Project project = with_wild_row(2, 0);
        project.test = std::make_shared<Dataset>(blobs(1500, 2, 1500, 1));
        const Project opened = saved_and_opened({project}).project;
        QVERIFY(opened.test->size() == 1500 && opened.all_classes().size() == 1001);
        project.data = project.test;
        QVERIFY(refusal_of([&] { saved_and_opened({project}); }).contains("limit of 1000 classes"));
    }
};

const bool extreme_values_test = registered<ExtremeValuesTest>();

}  // namespace plml::test

#include "extreme_values_test.moc"
