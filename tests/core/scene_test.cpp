#include "core/scene/scene.h"

#include "core/inspect/probe.h"
#include "core/learn/plml/metric_solver.h"
#include "core/scene/ellipsoids.h"
#include "core/scene/slice.h"
#include "core/scene/volume_scene.h"
#include "core/scene/volumes.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class SceneTest : public QObject {
    Q_OBJECT

    static Scene map_of(const Snapshot& snapshot, const ViewState& view) {
        const MapGeometry geometry(map_projection({snapshot, Method::plml, view, {}}), *snapshot.placed, view,
                                   &snapshot.fit()->classifier, 320, 200);
        return map_scene({snapshot, Method::plml, view, {}}, geometry, 1, Quality::exact);
    }

    static Snapshot iris() { return trained_snapshot(sample("iris.csv")); }

    /// The largest over the smallest distance of the points from their centre, under the model's metric
    /// there.
    static double unevenness(const Classifier& classifier, const Matrix& ring) {
        const Vector centre = ring.topRows(ring.rows() - 1).colwise().mean();
        Vector distances(ring.rows());
        for (Index i = 0; i < ring.rows(); ++i)
            distances[i] = local_distance(classifier, centre, ring.row(i));
        return distances.maxCoeff() / distances.minCoeff();
    }

private slots:
    static void points_on_a_drawn_ellipse_are_equally_far_under_the_full_metric() {
        for (const Snapshot& snapshot : {trained_snapshot(example("lanes")), iris()}) {
            for (const EllipsePlace place :
                 {EllipsePlace::anchors, EllipsePlace::grid, EllipsePlace::points}) {
                const Scene scene = map_of(
                    snapshot,
                    {.ellipse_place = place,
                     .ellipse_size = place == EllipsePlace::grid ? EllipseSize::relative : EllipseSize::equal,
                     .slice = {.components = place == EllipsePlace::grid, .axes = {1, 0, 2}}});
                int checked = 0;
                for (const Lines& ellipse : draw_marks(scene).lines) {
                    if (ellipse.stroke.dash == Dash::dashed) continue;
                    QVERIFY(close_to(
                        unevenness(snapshot.fit()->classifier, scene.projection->to_queries(ellipse.places)),
                        1, 1e-6));
                    ++checked;
                }
                QVERIFY(checked >= 10);
            }
        }
    }

    static void an_ellipsoid_is_long_where_the_metric_is_lenient() {
        const Matrix metric = Vector{{100, 1, 4}}.asDiagonal();
        const Matrix flat = Vector{{1, 1, 0}}.asDiagonal();
        const auto shapes = metric_ellipsoids(Matrix::Zero(3, 3), {metric, 9 * metric, flat}, {.radius = 2});
        const Vector reach = shapes[0].axes.cwiseAbs().colwise().sum();
        QVERIFY(close_to(reach[1] / reach[0], 10, 1e-12) && close_to(reach[1] / reach[2], 2, 1e-12) &&
                close_to(reach.prod(), 8, 1e-12));
        QVERIFY(!shapes[0].capped && shapes[1].axes.isApprox(shapes[0].axes));
        QVERIFY(shapes[2].capped && close_to(shapes[2].axes.row(2).norm() / shapes[2].axes.row(0).norm(),
                                             longest_axis_ratio, 1e-12));
        const auto sized =
            metric_ellipsoids(Matrix::Zero(2, 3), {metric, 9 * metric}, {.size = EllipseSize::relative});
        QVERIFY(sized[0].axes.isApprox(3 * sized[1].axes));
    }

    static void the_first_axes_pass_over_a_component_that_says_nothing_of_the_class() {
        Random random = random_for(3);
        Matrix values = 0.1 * normal_matrix(300, 4, random);
        std::vector<int> labels(300);
        for (int row = 0; row < 300; ++row) {
            labels[row] = row % 3;
            values.row(row) +=
                Vector{{labels[row] == 0 ? 9.0 : 0.0, 2 * random.normal(), labels[row] == 1 ? 2.0 : 0.0, 0}};
        }
        Project project = project_of(dataset_of(values, labels), "");
        project.settings.scale = Scaling::uniform;
        const Snapshot snapshot = trained_snapshot(project);
        QCOMPARE(valid_choice(*snapshot.placed, first_view(project).slice).axes, (std::array{0, 2, 1}));
    }

    static void a_slice_measures_with_the_restricted_metric_and_passes_through_its_row() {
        const Snapshot snapshot = iris();
        const PlacedRows& placed = *snapshot.placed;
        const Vector row = placed.points.row(placed.find(70).value_or(0));
        const auto volume = make_slice(placed, {.components = true, .through_row = 70}, 3);
        const auto tilted = make_section(volume, {true, {0.1, 0.2, 0}, {1, 2, 3}});
        QVERIFY(volume->distances(row)[0] < 1e-12 && volume->caption().find("row 70") != std::string::npos);
        const Matrix metric = snapshot.fit()->classifier.metric_at(row);
        Random random = random_for(1);
        for (const auto& shared : {volume, tilted}) {
            const Projection& projection = *shared;
            const Matrix move = normal_matrix(1, projection.dimensions(), random);
            const Matrix in_model = projection.to_queries(move) - projection.to_queries(0 * move);
            QVERIFY(close_to(product(move, projection.restrict(metric)).cwiseProduct(move).sum(),
                             product(in_model, metric).cwiseProduct(in_model).sum(), 1e-12));
            QVERIFY(close_to(in_model.norm(), move.norm(), 1e-12));
        }
        QVERIFY(
            close_to(volume->to_places(tilted->to_queries(Matrix{{0.3, -0.8}})).row(0).dot(Vector{{1, 2, 3}}),
                     0.5, 1e-12));
    }

    static void axes_are_in_the_datas_units_and_circles_stay_round() {
        const Snapshot snapshot = iris();
        const MapGeometry geometry = *map_of(snapshot, {.slice = {.axes = {3, 0, 1}}}).map;
        const Matrix pixel = geometry.pixels_of(snapshot.placed->points.row(0));
        const Vector values = snapshot.project.data->values.row(snapshot.placed->ids[0] - 1);
        QVERIFY(
            close_to(geometry.area().left + pixel(0, 0) / 320 * geometry.area().width(), values[3], 1e-12));
        QVERIFY(
            close_to(geometry.area().top - pixel(0, 1) / 200 * geometry.area().height(), values[0], 1e-12));
        QVERIFY(close_to(geometry.to_pixels()(0, 0), -geometry.to_pixels()(1, 1), 1e-12));
    }

    static void a_regions_pixel_has_the_predicted_class() {
        for (const Snapshot& snapshot : {trained_snapshot(example("fan")), iris()}) {
            const Scene scene = map_of(snapshot, {});
            Fields fields(scene);
            while (!fields.is_sharp()) fields.refine({});
            const Raster by_borders = fields.drawing().background;
            fields.complete({});
            const Raster complete = fields.drawing().background;
            Matrix pixels(320 * 200, 2);
            for (int y = 0; y < 200; ++y) {
                for (int x = 0; x < 320; ++x) pixels.row(y * 320 + x) << x + 0.5, y + 0.5;
            }
            const std::vector<int> labels = snapshot.fit()->classifier.predict(scene.map->points_at(pixels));
            int missed = 0;
            for (int at = 321; at < 320 * 199 - 1; ++at) {
                // Border pixels are blended.
                if (std::ranges::any_of(std::array{-321, -320, -319, -1, 1, 319, 320, 321},
                                        [&](int by) { return labels[at + by] != labels[at]; }))
                    continue;
                QCOMPARE(complete.pixels[at], Palette().region(labels[at]).packed());
                missed += by_borders.pixels[at] != complete.pixels[at];
            }
            QVERIFY2(missed < 64, qPrintable(QString::number(missed)));
        }
    }

    static void a_full_warp_makes_the_probes_ellipse_a_circle() {
        const Snapshot snapshot = trained_snapshot(example("lanes"));
        const ViewState plain{.probe = {-1.2, 0.3}};
        ViewState warped = plain;
        warped.warp = 1;
        const MapGeometry geometry = *map_of(snapshot, warped).map;
        const Matrix centre = geometry.pixels_of(snapshot.placed->space.to_model(Matrix{{-1.2, 0.3}}));
        const Matrix circle = Ellipsoid{centre, 20 * Matrix::Identity(2, 2)}.ring(33);
        QVERIFY(close_to(unevenness(snapshot.fit()->classifier, geometry.points_at(circle)), 1, 1e-6));
        QVERIFY(unevenness(snapshot.fit()->classifier, map_of(snapshot, plain).map->points_at(circle)) > 4);
    }

    static void surfaces_lie_between_the_classes_that_predict_gives() {
        const Snapshot snapshot = trained_snapshot(example("shells"));
        const Classifier& classifier = snapshot.fit()->classifier;
        const auto volume = make_slice(*snapshot.placed, {}, 3);
        const Projection& projection = *volume;
        const std::vector<Surface> surfaces =
            RegionVolume(classifier, projection, 64 * 64 * 64).surfaces({}, {});
        QVERIFY(surfaces.size() == 1 && surfaces[0].back_colour == Palette().of_class(0));
        const Mesh& mesh = surfaces[0].mesh;
        const auto side = [&](double away) {
            Matrix places(std::ssize(mesh.vertices), 3);
            for (Index i = 0; i < places.size(); ++i)
                places(i / 3, i % 3) = mesh.vertices[i / 3].at(i % 3) + away * mesh.normals[i / 3].at(i % 3);
            return static_cast<double>(
                       std::ranges::count(classifier.predict(projection.to_queries(places)), 0)) /
                   static_cast<double>(places.rows());
        };
        // Half a cell of the lattice to either side.
        QVERIFY(mesh.vertices.size() > 10'000 && side(-0.018) > 0.93 && side(0.018) < 0.07);
    }

    static void weight_shells_lie_at_their_levels() {
        const Snapshot snapshot = trained_snapshot(example("slabs"));
        const auto volume = make_slice(*snapshot.placed, {}, 3);
        const Projection& projection = *volume;
        const std::vector<Surface> shells =
            weight_shells(snapshot.fit()->classifier, projection, 3, 64 * 64 * 64, {});
        const std::vector<Vertex>& vertices = shells.at(1).mesh.vertices;
        Matrix places(std::ssize(vertices), 3);
        for (Index i = 0; i < places.size(); ++i) places(i / 3, i % 3) = vertices[i / 3].at(i % 3);
        QVERIFY(places.rows() > 100);
        QVERIFY((snapshot.fit()->classifier.weights_at(projection.to_queries(places)).col(3).array() -
                 weight_levels[1])
                    .abs()
                    .mean() < 0.01);
    }

    static void the_inspected_triplets_add_up_to_the_solvers_objective() {
        const Snapshot snapshot = trained_snapshot(example("rings"));
        double hinge = 0;
        for (Index row = 0; row < snapshot.placed->training_rows; ++row) {
            const PointTriplets triplets =
                triplets_of_row(*snapshot.fit(), *snapshot.placed, row).value_or(PointTriplets());
            for (const auto& target : triplets.targets) {
                for (const auto& impostor : triplets.impostors)
                    hinge += PointTriplets::violates(target, impostor)
                                 ? 1 + target.squared_distance - impostor.squared_distance
                                 : 0;
            }
        }
        QVERIFY(close_to(hinge, snapshot.fit()->training->metrics.last().terms[hinge_term], 1e-6));
    }

    static void a_ray_meets_the_plane_under_its_pixel() {
        const Perspective eye(camera_for({{-1, 1}, {-1, 2}, {0, 1}}, usual_viewpoint, 800, 600), 800, 600);
        const Vector place =
            eye.on_plane(350, 280, {true, {0, 0, 0.5}, {0.2, 0, 1}}).value_or(Vector::Zero(3));
        QVERIFY(eye.pixels_of(place).leftCols(2).isApprox(Matrix{{350, 280}}));
        QVERIFY(close_to(0.2 * place[0] + place[2], 0.5, 1e-12));
    }
};

const bool scene_test = registered<SceneTest>();

}  // namespace plml::test

#include "scene_test.moc"
