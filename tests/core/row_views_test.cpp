#include "core/project/edits.h"
#include "core/scene/layer.h"
#include "core/scene/row_colours.h"
#include "core/scene/scene.h"
#include "core/storage/project_json.h"
#include "core/tables/export/command_text.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

#include <numeric>

namespace plml::test {

class RowViewsTest : public QObject {
    Q_OBJECT

    static Scene map_of(const Snapshot& snapshot, const ViewState& view) {
        const SceneInput input(snapshot, Method::plml, view, {});
        return map_scene(input, {map_projection(input), *snapshot.placed, view, nullptr, 400, 300}, 1,
                         Quality::exact);
    }

    static RowColours colours_of(const Snapshot& snapshot, const Colouring& colouring, int anchor = -1) {
        Rows rows(snapshot.placed->size());
        std::iota(rows.begin(), rows.end(), 0);
        return colour_rows(map_of(snapshot, {.anchor = anchor, .colouring = colouring}), rows);
    }

private slots:
    static void a_columns_colours_span_all_but_its_outliers_and_leave_missing_cells_out() {
        const Snapshot snapshot = trained_snapshot(sample("penguins.csv"));
        const PlacedRows& placed = *snapshot.placed;
        const RowColours found = colours_of(snapshot, {Colouring::By::column, "body_mass_g"});
        const auto& scale = std::get<ScaleSwatch>(found.legend.at(0).swatches.at(0));
        QVERIFY(scale.low == "≤ 2900" && scale.high == "≥ 5850" && found.legend.at(1).text == "missing");
        for (Index row = 0; row < placed.size(); ++row) {
            const double mass = placed.values(row)[6];
            const auto step = std::ranges::find(scale.ramps[0], found.colours[row]) - scale.ramps[0].begin();
            QVERIFY(std::isnan(mass)
                        ? step == std::ssize(scale.ramps[0])
                        : std::abs(2900 + 2950.0 * step / 31 - std::clamp(mass, 2900.0, 5850.0)) < 50);
        }
    }

    static void the_wrong_rows_are_as_many_as_the_score_says() {
        const Snapshot snapshot = trained_snapshot(example("moons"));
        const std::vector<Rgb> colours = colours_of(snapshot, {Colouring::By::correctness}).colours;
        const auto right = static_cast<double>(std::ranges::count(colours, Palette().right()));
        const auto wrong = static_cast<double>(std::ranges::count(colours, Palette().wrong()));
        QVERIFY(right + wrong == example_test_points && right / (right + wrong) == snapshot.fit()->accuracy);
    }

    static void a_rows_weight_colour_is_that_of_the_models_weight() {
        const Snapshot snapshot = trained_snapshot(sample("wine.csv"));
        const Matrix weights = snapshot.fit()->classifier.weights_at(snapshot.placed->points);
        const std::vector<Rgb> colours = colours_of(snapshot, {Colouring::By::weight}, 2).colours;
        const WeightColours scale({snapshot, Method::plml, {.anchor = 2}, {}});
        QVERIFY(scale.full() >= snapshot.fit()->model().weights->col(2).maxCoeff() &&
                colour_distance(scale.of(2, 0), scale.of(2, scale.full())) > 0.4);
        for (Index row = 0; row < weights.rows(); ++row)
            QVERIFY(colour_distance(colours[row], scale.of(2, weights(row, 2))) < 0.025);
    }

    static void only_pixels_look_like_pixels() {
        QVERIFY((guess_image_shape(*sample("digits.csv").data) == ImageShape{8, 8}));
        Dataset other = blobs(200, 64, 3, 1);
        QVERIFY(!guess_image_shape(other));
        // A random walk, as a spectrum is.
        for (Index j = 1; j < 64; ++j) other.values.col(j) += other.values.col(j - 1);
        QVERIFY(!guess_image_shape(other));
    }

    static void a_zoomed_map_shows_rows_as_pictures_that_do_not_overlap() {
        const Snapshot snapshot = trained_snapshot(with_classes(sample("digits.csv"), {0, 1}));
        ViewState view{.layers = {Layer::points}, .image = ImageShape{8, 8}, .slice = {.components = true}};
        QVERIFY(draw_marks(map_of(snapshot, view)).thumbnails.empty());
        view.area = Area{0.2, 0.8, -0.2, 0.2};
        const Scene scene = map_of(snapshot, view);
        const std::vector<Thumbnail> thumbnails = draw_marks(scene).thumbnails;
        QVERIFY(thumbnails.size() > 5);
        for (const Thumbnail& a : thumbnails) {
            for (const Thumbnail& b : thumbnails) {
                const Matrix pixels =
                    scene.map->pixels_of_places(Matrix{{a.at[0], a.at[1]}, {b.at[0], b.at[1]}});
                QVERIFY(&a == &b ||
                        (pixels.row(0) - pixels.row(1)).cwiseAbs().maxCoeff() >= thumbnail_pixels);
            }
        }
        const Vector zero = snapshot.project.data->values.row(0);
        const Raster picture = RowPictures(*snapshot.project.data, {8, 8}).of(zero, {0, 0, 0}, {1, 1, 1});
        for (int i = 0; i < 64; ++i)
            QVERIFY(std::abs(1 - Rgb::of(picture.at(i % 8, i / 8)).red - zero[i] / 16) < 0.01);
    }

    static void chosen_classes_train_as_a_file_of_just_those_would() {
        const Sandbox sandbox;
        const auto result = [&](const QString& line) {
            const QJsonDocument json = sandbox.run(line + " --method global --json").json();
            return QJsonArray{json["data"]["classes"], json["metrics"]["objective"], json["test"]};
        };
        sandbox.run("grep -v setosa $IRIS > two.csv");
        const QJsonArray expected = result("plml train two.csv --test two.csv");
        QCOMPARE(expected[2]["rows"].toInt(), 100);
        QCOMPARE(result("plml train $IRIS --classes 'Virginica, versicolor' --test $IRIS"), expected);
        QVERIFY(sandbox.run("plml train $IRIS --classes setosa,rose").errors.contains("no class 'rose'"));
        QVERIFY(sandbox.run("plml train $IRIS --classes setosa").errors.contains("two classes"));
        const Project project = with_classes(sample("iris.csv"), {0, 2});
        QVERIFY(command_text("train", project, "").find("--classes setosa --classes virginica") !=
                std::string::npos);
        QVERIFY(Json(project.source).get<Source>() == project.source &&
                project.data->row_numbers.back() == 150);
    }

    static void image_must_fit_and_scales_uniformly_unless_told() {
        const Sandbox sandbox;
        QCOMPARE(sandbox.run("plml train $IRIS --image 2x2 --json").json()["settings"]["scale"], "uniform");
        QCOMPARE(sandbox.run("plml train $IRIS --image 2x2 --scale unit --json").json()["settings"]["scale"],
                 "unit");
        QVERIFY(sandbox.run("plml train $IRIS --image 8x8")
                    .errors.contains("needs 64 features, and the table has 4"));
    }

    static void only_wide_tables_get_pca_and_say_so() {
        QCOMPARE(table_defaults(*sample("digits.csv").data).pca, 0);
        const Project wide = with_table_defaults(project_of(blobs(30, 600, 2, 1), "wide"), {});
        QVERIFY(wide.settings.pca == 29 && mentions(wide.source.notes, "29 components"));
        QCOMPARE(train_project(wide).model.dimensions(), 29);
    }

    static void an_axis_states_its_share_of_all_the_variance() {
        Project project = sample("wine.csv");
        const auto whole = axis_choices(*trained_snapshot(project).placed, true);
        project.settings.pca = 2;
        QVERIFY(axis_choices(*trained_snapshot(project).placed, true) ==
                std::vector(whole.begin(), whole.begin() + 2));
    }

    static void the_new_parts_of_a_view_are_saved() {
        const ViewState view{.colouring = {Colouring::By::column, "a <b>"},
                             .image = ImageShape{4, 2},
                             .projection = ProjectionKind::embedding,
                             .close_up_row = 7};
        ViewState read;
        from_json(Json(view), read);
        QVERIFY(read == view);
    }
};

const bool row_views_test = registered<RowViewsTest>();

}  // namespace plml::test

#include "row_views_test.moc"
