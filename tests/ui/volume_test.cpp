#include "core/scene/layer.h"
#include "tests/support/registry.h"
#include "tests/support/window.h"
#include "ui/volume/volume_overlay.h"

namespace plml::test {

class VolumeTest : public QObject {
    Q_OBJECT

private slots:
    static void each_layer_changes_the_rendered_pixels() {
        Window window("slabs");
        VolumeView& volume = window.views().volume();
        QVERIFY(volume.renderer().available() && volume.isVisible());
        const auto changes = [&](const std::function<void(ViewState&)>& change) {
            const ViewState before = window.view();
            const QImage picture = volume.grab().toImage();
            window.change_view(change);
            window.settle();
            const int count = differing_pixels(volume.grab().toImage(), picture);
            window.change_view([&](ViewState& view) { view = before; });
            window.settle();
            return count > 100;
        };
        for (const Layer layer : all_layers) {
            if (!layer_spec(layer).needs.map)
                QVERIFY2(changes([&](ViewState& view) { view.show_layer(layer, !view.layers.has(layer)); }),
                         layer_spec(layer).name.data());
        }
        QVERIFY(changes([](ViewState& view) { view.plane.shown = true; }));
        QVERIFY(changes([](ViewState& view) { view.toggle_class(0); }));
        QVERIFY(changes([](ViewState& view) { view.ellipse_place = EllipsePlace::grid; }));
    }

    static void picking_hits_the_point_that_is_drawn_there() {
        Window window("helices");
        window.session().send(
            &Files::replace,
            {example_project({"helices", 24, 0.1}, {}), {.three_d = true, .layers = {Layer::points}}}, {});
        window.settle();
        VolumeView& volume = window.views().volume();
        Window::drag(&volume, {300, 300}, {360, 270});
        const PlacedRows& placed = *volume.scene()->input.placed;
        const Matrix pixels = volume.control().perspective().pixels_of(
            volume.scene()->projection->to_places(placed.points.topRows(24)));
        const QImage picture = volume.grab().toImage();
        QCOMPARE(picture.devicePixelRatio(), qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble());
        int checked = 0;
        for (Index row = 0; row < 24; ++row) {
            if (((pixels.leftCols(2).rowwise() - pixels.row(row).head(2)).rowwise().norm().array() < 10)
                    .count() > 1)
                continue;
            const QPointF at(pixels(row, 0), pixels(row, 1));
            const QColor drawn = picture.pixelColor(static_cast<int>(at.x() * picture.devicePixelRatio()),
                                                    static_cast<int>(at.y() * picture.devicePixelRatio()));
            QVERIFY(drawn.saturation() > 60 &&
                    std::abs(drawn.hue() - to_color(Palette().of_class(placed.labels[row])).hue()) < 12);
            window.change_view([](ViewState& view) { view.selection.clear(); });
            window.click(&volume, at + QPointF(2, -1));
            QCOMPARE(window.view().selection, std::vector{placed.ids[row]});
            ++checked;
        }
        QVERIFY(checked > 15);
    }

    static void the_plane_moves_the_map_and_retraining_leaves_the_camera() {
        Window window("slabs");
        window.trigger("beside");
        VolumeView& volume = window.views().volume();
        const Camera camera = volume.control().camera();
        const auto handles = [&] {
            return plane_handles(window.view().plane, *volume.scene()->projection,
                                 volume.control().perspective());
        };
        Window::drag(&volume, to_qt(handles().slide), to_qt(handles().slide) - QPointF(0, 20));
        Window::drag(&volume, to_qt(handles().tilt), to_qt(handles().tilt) + QPointF(0, 15));
        window.drag_slider("Seed", 0.1, 0.5);
        window.settle();
        const Plane plane = window.view().plane;
        QVERIFY(plane.origin[2] > 0.05 && plane.normal[2] < 0.999);
        QVERIFY(volume.control().camera() == camera);
        const Vector on_map =
            volume.scene()->projection->to_places(window.map_geometry().points_at(Matrix{{50, 70}}));
        QVERIFY(std::abs(
                    (on_map - Vector::Map(plane.origin.data(), 3)).dot(Vector::Map(plane.normal.data(), 3))) <
                1e-9);

        window.press(Qt::Key_P);
        window.click(&volume, to_qt(handles().slide) + QPointF(-40, -8));
        const Vector probe = volume.scene()->projection->to_places(
            probe_position(*volume.scene()->input.placed, window.view()).value_or(Vector::Ones(3)));
        QVERIFY(
            std::abs((probe - Vector::Map(plane.origin.data(), 3)).dot(Vector::Map(plane.normal.data(), 3))) <
            1e-9);
    }

    static void a_pinned_anchor_shows_its_dot_and_the_legend_names_it() {
        Window window("helices");
        Project project = window.project();
        project.settings.anchors = 1;
        project.pinned_anchors = Matrix::Zero(1, 3);
        window.session().send(&Files::replace, {project, {.three_d = true, .layers = {Layer::anchors}}}, {});
        window.settle();
        VolumeView& volume = window.views().volume();
        const Matrix at = volume.control().perspective().pixels_of(
            volume.scene()->projection->to_places(window.fit()->model().anchors));
        const QImage picture = volume.grab().toImage();
        const auto lightness = [&](double beside) {
            return picture.pixelColor(static_cast<int>(at(0, 0) + beside), static_cast<int>(at(0, 1)))
                .lightness();
        };
        QVERIFY(lightness(0) > 180 && std::min(lightness(3), lightness(4)) < 90);
        QCOMPARE(window.find<QWidget>("Legend")->accessibleDescription(), "anchor, pinned");
    }

    static void views_side_by_side_share_the_camera() {
        Window window("threads");
        window.trigger("side-by-side");
        VolumeView& first = window.views().volume(0);
        VolumeView& last = window.views().volume(3);
        QVERIFY(first.scene()->input.fit->model().settings.method == Method::euclidean &&
                last.scene()->input.fit == window.fit());
        const QImage before = first.grab().toImage();
        Window::drag(&last, {100, 100}, {160, 100});
        window.settle();
        QVERIFY(first.control().camera() == last.control().camera() &&
                differing_pixels(first.grab().toImage(), before) > 1000);
    }

    static void the_brush_paints_on_the_plane() {
        Window window("slabs");
        window.press(Qt::Key_B);
        VolumeView& volume = window.views().volume();
        const double level = window.frame().shown->placed->space.to_data(Matrix::Zero(1, 3))(0, 2);
        const QPointF middle = to_qt(
            plane_handles(window.view().plane, *volume.scene()->projection, volume.control().perspective())
                .slide);
        Window::drag(&volume, middle - QPointF(120, 12), middle - QPointF(40, 4));
        window.settle();
        const Matrix& values = window.project().data->values;
        QVERIFY(values.rows() > 1005 &&
                (values.col(2).tail(values.rows() - 1000).array() - level).abs().maxCoeff() < 1e-9);
        window.trigger("undo");
        QCOMPARE(window.project().data->size(), 1000);

        const QPoint spot = (middle - QPointF(120, 12)).toPoint();
        QTest::mousePress(&volume, Qt::LeftButton, {}, spot);
        QVERIFY(window.frame().in_gesture);
        QTest::mouseClick(&volume, Qt::RightButton, {}, spot);
        QTest::mouseRelease(&volume, Qt::LeftButton, {}, spot);
        QVERIFY(!window.frame().in_gesture);
    }

    static void with_too_few_dimensions_the_map_takes_over() {
        Window window("helices");
        window.session().send(&Document::edit_settings, "PCA", [](Settings& settings) { settings.pca = 2; });
        window.settle();
        QVERIFY(!window.frame().shows_3d() && window.command("side-by-side")->isEnabled());
        QVERIFY(window.views().map().isVisible() && !window.command("cube")->isChecked());
        window.trigger("undo");
        QVERIFY(window.views().volume().isVisible() && window.command("cube")->isChecked());
    }

    static void switching_views_and_data_during_training_keeps_nothing_old() {
        Window window("slabs");
        std::vector<std::weak_ptr<const Dataset>> opened;
        for (int round = 0; round < 100; ++round) {
            window.open_example(std::array{"shells", "lanes", "slabs", "helices"}.at(round % 4));
            opened.emplace_back(window.project().data);
            QTest::qWait(round % 10 * 10);
            window.command("cube")->trigger();
        }
        window.trigger("example slabs");
        QVERIFY(window.views().volume().scene()->input.fit == window.fit());
        QVERIFY(std::ranges::count_if(opened, [](const auto& kept) { return !kept.expired(); }) <= 1);
        QFile maps("/proc/self/maps");
        QVERIFY(maps.open(QIODevice::ReadOnly));
        const QByteArray libraries = maps.readAll();
        QVERIFY(libraries.contains("libvtkRenderingOpenGL2") && !libraries.contains("Qt5"));
    }
};

const bool volume_test = registered<VolumeTest>();

}  // namespace plml::test

#include "volume_test.moc"
