#include "core/inspect/probe.h"
#include "core/scene/layer.h"
#include "core/scene/map_samplers.h"
#include "core/scene/row_colours.h"
#include "core/scene/volume_scene.h"
#include "core/tables/import/categories.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"
#include "tests/support/whole_drawing.h"

#include <numbers>

namespace plml::test {

class PicturesTest : public QObject {
    Q_OBJECT

    /// By the matrices of Machado, Oliveira and Fernandes (2009), which act on linear light.
    static Rgb as_seen(const Rgb& colour, const Eigen::Matrix3d& vision) {
        const Eigen::Array3d stored(colour.red, colour.green, colour.blue);
        const Eigen::Array3d linear =
            (stored < 0.04045).select(stored / 12.92, ((stored + 0.055) / 1.055).pow(2.4));
        const Eigen::Array3d seen = (vision * linear.matrix()).array().max(0).min(1);
        const Eigen::Array3f encoded =
            (seen < 0.0031308).select(12.92 * seen, 1.055 * seen.pow(1 / 2.4) - 0.055).cast<float>();
        return {encoded[0], encoded[1], encoded[2]};
    }

    /// At a few pixels, a pentagon is a circle and a plus is a star.
    static Shape look_alike(int label) {
        const Shape shape = shape_of_class(label);
        if (shape == Shape::pentagon) return Shape::circle;
        return shape == Shape::plus ? Shape::star : shape;
    }

    static double signed_area(const Matrix& ring) {
        double twice = 0;
        for (Index i = 0; i + 1 < ring.rows(); ++i)
            twice += ring(i, 0) * ring(i + 1, 1) - ring(i + 1, 0) * ring(i, 1);
        return twice / 2;
    }

    static bool encloses(const std::vector<Matrix>& rings, double x, double y) {
        bool inside = false;
        for (const Matrix& ring : rings) {
            for (Index i = 0; i + 1 < ring.rows(); ++i) {
                if ((ring(i, 1) > y) == (ring(i + 1, 1) > y)) continue;
                inside ^= x < std::lerp(ring(i, 0), ring(i + 1, 0),
                                        (y - ring(i, 1)) / (ring(i + 1, 1) - ring(i, 1)));
            }
        }
        return inside;
    }

    static Snapshot lanes_with(double alpha1_factor) {
        Project project = example("lanes");
        project.settings.alpha1_factor = alpha1_factor;
        return trained_snapshot(project);
    }

    static std::shared_ptr<const VolumeScene> volume_of(const Snapshot& snapshot, const ViewState& view) {
        std::shared_ptr<const VolumeScene> last;
        VolumeBuilder(Quality::exact).build({snapshot, Method::plml, view, {}}, {}, {}, [&](auto scene) {
            last = std::move(scene);
        });
        return last;
    }

private slots:
    static void any_two_of_26_classes_differ_for_every_kind_of_colour_vision() {
        const std::array<Eigen::Matrix3d, 3> visions{Eigen::Matrix3d{{0.152286, 1.052583, -0.204868},
                                                                     {0.114503, 0.786281, 0.099216},
                                                                     {-0.003882, -0.048116, 1.051998}},
                                                     Eigen::Matrix3d{{0.367322, 0.860646, -0.227968},
                                                                     {0.280085, 0.672501, 0.047413},
                                                                     {-0.011820, 0.042940, 0.968881}},
                                                     Eigen::Matrix3d{{1.255528, -0.076749, -0.178779},
                                                                     {-0.078411, 0.930809, 0.147602},
                                                                     {0.004733, 0.691367, 0.303900}}};
        for (const Palette palette : {Palette{false}, Palette{true}}) {
            for (int a = 0; a < 26; ++a) {
                QVERIFY(colour_distance(palette.of_class(a), palette.paper()) > 0.19);
                for (int b = 0; b < a; ++b) {
                    // Regions have no shape, so every pair must differ in colour for most readers.
                    double distance = colour_distance(palette.of_class(a), palette.of_class(b));
                    for (const Eigen::Matrix3d& vision :
                         std::span(visions).first(look_alike(a) == look_alike(b) ? 3 : 0))
                        distance = std::min(distance, colour_distance(as_seen(palette.of_class(a), vision),
                                                                      as_seen(palette.of_class(b), vision)));
                    QVERIFY2(distance > 0.09,
                             qPrintable(QString("%1 and %2: %3").arg(a).arg(b).arg(distance)));
                }
            }
        }
    }

    static void class_names_sort_as_people_count() {
        const Table table = read_table("a,class\n1.5,c10\n2.5,c2\n3.5,C3b\n4.5,c3a\n5.5,10\n6.5,9\n", {});
        QCOMPARE(read_categories(table, 1, '.', false).names,
                 (std::vector<std::string>{"9", "10", "c2", "c3a", "C3b", "c10"}));
    }

    static void contours_enclose_just_the_samples_above_their_level() {
        for (int seed = 0; seed < 40; ++seed) {
            Random random = random_for(seed);
            const GridValues values =
                normal_matrix(1 + random.below(12), 1 + random.below(12), random).cast<float>();
            const std::vector<Matrix> rings = contour_rings(values, 0.1F);
            for (int y = 0; y < values.rows(); ++y) {
                for (int x = 0; x < values.cols(); ++x)
                    QCOMPARE(encloses(rings, x, y + 1e-9), values(y, x) > 0.1F);
            }
        }
        const GridValues cone = GridValues::NullaryExpr(
            61, 61, [](Index y, Index x) { return -static_cast<float>(std::hypot(x - 30, y - 30)); });
        const Matrix circle = simplified(contour_rings(cone, -20).at(0), 0.05);
        QVERIFY(circle.rows() < 80 && close_to(std::abs(signed_area(circle)), 400 * std::numbers::pi, 0.005));
    }

    static void vector_regions_hold_the_class_that_is_predicted() {
        const Snapshot snapshot = trained_snapshot(example("fan"));
        Scene scene = scene_of(snapshot, {.layers = {Layer::regions}}, nullptr, 700);
        scene.as_vectors = true;
        const Drawing drawing = whole_drawing(scene);
        QVERIFY(drawing.background.pixels.empty() && drawing.patches.size() == 3);
        const Matrix& queries = snapshot.placed->points;
        const Matrix places = scene.projection->to_places(queries);
        const std::vector<int> labels = snapshot.fit()->classifier.predict(queries);
        Index agree = 0;
        for (Index i = 0; i < places.rows(); ++i)
            agree += encloses(drawing.patches[labels[i]].rings, places(i, 0), places(i, 1));
        QVERIFY(agree > places.rows() * 98 / 100);
    }

    static void an_anchor_differs_in_colour_from_its_nearest() {
        for (const int anchors : {20, 80}) {
            Project project = example("lanes");
            project.settings.anchors = anchors;
            const Model model = train_project(project).model;
            const std::vector<Rgb> colours = anchor_colours(model, {});
            for (Index l = 0; l < anchors; ++l) {
                Vector distances =
                    (model.anchors.rowwise() - model.anchors.row(l)).rowwise().norm().transpose();
                distances[l] = HUGE_VAL;
                Index nearest = 0;
                distances.minCoeff(&nearest);
                QVERIFY(colour_distance(colours[l], colours[nearest]) > 0.06);
            }
        }
    }

    static void a_weight_field_fades_far_from_the_data_and_its_last_contour_is_where_it_says() {
        const Snapshot snapshot = lanes_with(1);
        const Drawing drawing = whole_drawing(
            scene_of(snapshot, {.layers = {Layer::weights}, .anchor = 2, .area = Area{-4, 4, -2.5, 2.5}},
                     nullptr, 900));
        QCOMPARE(drawing.background.pixels.front(), Palette().paper().packed());
        const auto edge = std::ranges::find(drawing.lines, Dash::dashed,
                                            [](const Lines& lines) { return lines.stroke.dash; });
        QVERIFY(edge != drawing.lines.end());
        const Scene scene = scene_of(snapshot, {});
        QVERIFY(
            close_to(weights_at(snapshot.fit()->classifier, *scene.projection, edge->places).col(2).mean(),
                     0.01, 0.002));
    }

    static void the_flow_follows_the_lanes() {
        const Drawing drawing =
            whole_drawing(scene_of(lanes_with(1), {.layers = {Layer::flow}}, nullptr, 600));
        Eigen::Array2d along = Eigen::Array2d::Zero();
        for (const Lines& line : drawing.lines) {
            for (Index i = 1; i < line.places.rows(); ++i) {
                const Eigen::Array2d move =
                    (line.places.row(i) - line.places.row(i - 1)).cwiseAbs().transpose();
                if (std::abs(line.places(i, 0)) > 0.4)
                    along += line.places(i, 0) < 0 ? move : Eigen::Array2d(move.reverse());
            }
        }
        QVERIFY(along[0] > 10 && along[0] > 8 * along[1]);
    }

    static void the_unit_ellipse_is_where_the_squared_distance_is_one() {
        Project project = example("lanes");
        // So that the ellipses are short enough to be drawn whole.
        project.settings.floor = 0.5;
        const Snapshot snapshot = trained_snapshot(project);
        const Scene scene =
            scene_of(snapshot, {.layers = {Layer::ellipses}, .ellipse_size = EllipseSize::unit});
        int checked = 0;
        for (const Lines& ellipse : draw_marks(scene).lines) {
            if (ellipse.stroke.dash == Dash::dashed) continue;
            const Matrix points = scene.projection->to_queries(ellipse.places);
            const Vector centre = points.topRows(points.rows() - 1).colwise().mean();
            QVERIFY(close_to(local_distance(snapshot.fit()->classifier, centre, points.row(7)), 1, 1e-6));
            ++checked;
        }
        QVERIFY(checked >= 10);
    }

    static void more_regularisation_violates_more_margins() {
        const auto violations = [](double factor) {
            const ViewState view = emphasising(ViewState{.layers = {}}, setting_spec("alpha1-factor"));
            const Drawing drawing = draw_marks(scene_of(lanes_with(factor), view));
            return std::ranges::find(drawing.lines, true, &Lines::in_pairs)->places.rows() / 2;
        };
        // At the top of the slider the metrics are nearly 0, and each of a point's three impostors is too
        // near.
        QVERIFY(violations(1e6) == 900 && violations(0.01) < 450);
    }

    static void a_corner_is_cut_just_where_borders_enclose_each_other() {
        const ViewState view{.three_d = true};
        for (const char* name : {"slabs", "threads"})
            QVERIFY(volume_of(trained_snapshot(example(name)), view)->cut.planes.empty());
        const auto shells = volume_of(trained_snapshot(example("shells")), view);
        QVERIFY(shells->cut.removes({1, -1, 1}) && !shells->cut.removes({1, 1, 1}) &&
                shells->planes->size() == 3);
        QVERIFY(std::ranges::none_of(shells->marks->markers,
                                     [&](const Marker& marker) { return shells->cut.removes(marker.at); }));
        // Along the diagonal of each face there are four bands.
        for (const PlanePicture& face : *shells->planes) {
            const Raster& picture = face.drawing.background;
            std::size_t most_bands = 0;
            for (const bool rising : {false, true}) {
                std::vector<std::uint32_t> bands;
                for (int i = 0; i < picture.width; ++i) {
                    const std::uint32_t pixel = picture.at(i, rising ? picture.height - 1 - i : i);
                    if (pixel >> 24 > 127 && (bands.empty() || bands.back() != (pixel & 0xffffff)))
                        bands.push_back(pixel & 0xffffff);
                }
                if (bands.size() % 2 == 0) most_bands = std::max(most_bands, bands.size());
            }
            QCOMPARE(most_bands, 4);
        }
    }

    static void a_crowd_is_a_density_in_which_no_class_hides_another() {
        Dataset data = blobs(30'000, 2, 2, 1);
        for (Index i = 0; i < data.size(); i += 2) data.values.row(i + 1) = data.values.row(i);
        Project project = project_of(data, "");
        project.settings.method = Method::euclidean;
        const Drawing drawing = draw_marks(scene_of(trained_snapshot(project), {.layers = {Layer::points}}));
        QVERIFY(drawing.markers.empty());
        const Rgb even = blend(Palette().of_class(0), Palette().of_class(1), 0.5F);
        Rgb mean;
        float seen = 0;
        for (const std::uint32_t pixel : drawing.density.pixels) {
            if (pixel >> 24 > 200) mean = blend(mean, Rgb::of(pixel), 1 / ++seen);
        }
        QVERIFY(seen > 50 && colour_distance(mean, even) < 0.01);
    }
};

const bool pictures_test = registered<PicturesTest>();

}  // namespace plml::test

#include "pictures_test.moc"
