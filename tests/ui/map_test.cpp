#include "core/scene/layer.h"
#include "core/scene/scene.h"
#include "tests/support/registry.h"
#include "tests/support/window.h"
#include "ui/kit/texts.h"

#include <QLineEdit>

namespace plml::test {

class MapTest : public QObject {
    Q_OBJECT

    /// A tolerance that cannot be reached keeps the solver going until it is stopped.
    static void start_endless_training(Window& window) {
        window.session().send(&Files::replace,
                              {example_project({"moons", 20'000, 0.3},
                                               {.lambda2 = 1e9, .tol = 1e-15, .max_iterations = 10'000'000})},
                              {});
    }

private slots:
    static void a_method_is_trained_only_once_it_is_chosen_and_shows_only_its_own_settings() {
        Window window;
        QVERIFY(!window.frame().shown->fit(Method::lmnn));
        window.trigger("compare lmnn");
        QVERIFY(window.frame().shown->fit(Method::lmnn) && !window.frame().shown->fit(Method::nca));
        window.click("section How training went");
        window.session().send(&Document::edit_settings, "LMNN",
                              [](Settings& settings) { settings.method = Method::lmnn; });
        window.settle();
        QVERIFY(window.find<QWidget>("k1")->isVisible() && !window.find<QWidget>("lambda2")->isVisible());
        QVERIFY(window.find<QLabel>("Metrics convergence")->text().contains("converged"));
    }

    static void the_last_position_of_a_drag_wins_and_is_one_undo_step() {
        Window window;
        const QImage before = window.picture();
        window.drag_slider("Smoothness", 0.2, 1, 40);
        window.settle();
        QCOMPARE(window.project().settings.lambda2, 1e4);
        QVERIFY(window.shows_cold_model());
        QCOMPARE(window.undo_all(), 1);
        QCOMPARE(differing_pixels(window.picture(), before), 0);
    }

    static void every_setting_has_a_control_and_typing_is_checked() {
        Window window;
        for (const SettingSpec& spec : setting_specs().subspan(1))
            QVERIFY(window.find<QWidget>(to_qt(spec.name)));
        auto* field = window.find<QLineEdit>("Anchors value");
        for (const char* text : {"7", "-3"}) {
            field->selectAll();
            QTest::keyClicks(field, text);
            QTest::keyClick(field, Qt::Key_Return);
            window.settle();
            QCOMPARE(window.fit()->model().anchors.rows(), 7);
        }
        QVERIFY(window.find<QLabel>("state")->text().contains("Anchors must be a whole number"));
        window.click("Reset Anchors");
        QCOMPARE(window.project().settings.anchors, 20);
    }

    static void the_scores_are_shown_and_choose_the_method() {
        Window window;
        window.click("global");
        QCOMPARE(window.fit()->model().anchors.rows(), 1);
        for (const Method method : usual_methods()) {
            Project project = window.project();
            project.settings.method = method;
            QCOMPARE(
                window.find<QLabel>(to_qt(method_name(method)) + " accuracy")->text(),
                percent_text(trained_snapshot(project).fit()->accuracy.value_or(0), example_test_points));
        }
    }

    static void each_layer_changes_the_map() {
        Window window("rings");
        window.click("section More");
        for (const Layer layer : all_layers) {
            const LayerSpec& spec = layer_spec(layer);
            const QImage before = window.views().map().grab().toImage();
            window.click("layer " + to_qt(spec.name));
            QVERIFY2(differing_pixels(window.views().map().grab().toImage(), before) > 200, spec.name.data());
            window.click("layer " + to_qt(spec.name));
        }
    }

    static void clicking_an_anchor_shows_its_weights() {
        Window window;
        window.click(&window.views().map(), window.on_map(window.fit()->model().anchors.row(5)));
        QVERIFY(window.view().layers.has(Layer::weights) && window.view().anchor == 5);
    }

    static void zooming_keeps_the_point_under_the_pointer_and_recomputes() {
        Window window;
        MapView& map = window.views().map();
        const Area whole = window.map_geometry().area();
        const QPointF at = window.on_map(-1, 0.5);
        QWheelEvent wheel(at, map.mapToGlobal(at), {}, {0, 600}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&map, &wheel);
        window.settle();
        QVERIFY((window.on_map(-1, 0.5) - at).manhattanLength() < 0.01 &&
                window.map_geometry().area().width() < whole.width() / 2);
        window.stroke(at, at + QPointF(80, 40));
        QVERIFY((window.on_map(-1, 0.5) - at - QPointF(80, 40)).manhattanLength() < 0.01);
        QVERIFY(*map.renderer().picture()->scene.map == window.map_geometry());
        window.press(Qt::Key_F);
        QVERIFY(window.map_geometry().area() == whole);
    }

    static void training_shows_iterates_and_can_be_cancelled() {
        Window window;
        start_endless_training(window);
        Window::wait_until([&] {
            return window.fit() && window.fit()->training->stage == Stage::weights &&
                   window.find<QToolButton>("cancel")->isVisible();
        });
        window.click("cancel");
        QVERIFY(window.find<QLabel>("state")->text().contains("Cancelled") && !window.frame().trained_fit());
        window.trigger("example rings");
        QVERIFY(window.shows_cold_model());
    }

    static void closing_during_training_is_clean() {
        for (const int wait : {0, 20, 400}) {
            auto window = std::make_unique<Window>();
            start_endless_training(*window);
            QTest::qWait(wait);
            QVERIFY(!window->session().idle() && window->close());
        }
    }

    static void training_on_the_visible_columns_can_be_undone() {
        Window window;
        window.trigger("example wine");
        window.click("Slice");
        QVERIFY(window.map_geometry().projection().caption().find("13 dimensions") != std::string::npos);
        QTest::keyClick(window.find<QComboBox>("Kind of axes"), Qt::Key_Up);
        QTest::keyClick(window.find<QComboBox>("Vertical axis"), Qt::Key_End);
        window.click("train on visible");
        QVERIFY(window.fit()->model().dimensions() == 2 &&
                window.map_geometry().projection().axes()[1].name == "proline");
        window.trigger("undo");
        QCOMPARE(window.fit()->model().dimensions(), 13);
    }

    static void a_baseline_too_large_for_memory_says_so_and_spares_the_model() {
        Window window;
        // The learning methods would need more than a terabyte.
        window.session().send(
            &Files::replace,
            {example_project({"lanes", 50'000, 0.05},
                             {.method = Method::euclidean, .k1 = 100, .k2 = 200, .passes = 20})},
            {});
        window.settle();
        QVERIFY(window.fit() && window.find<QLabel>("euclidean accuracy")->text().endsWith('%'));
        QCOMPARE(window.find<QLabel>("plml accuracy")->text(), "–");
        QVERIFY(window.find<QLabel>("plml accuracy")->toolTip().contains("GiB of memory"));
    }

    static void the_maps_renderer_ends_on_the_last_of_many_scenes() {
        const Snapshot snapshot = trained_snapshot(example("fan"));
        const auto projection = map_projection({snapshot, Method::plml, {}, {}});
        const auto scene = [&](int number) {
            ViewState view;
            view.show_layer(Layer::weights, number % 3 == 0);
            const MapGeometry geometry(projection, *snapshot.placed, view, nullptr, 120 + number - number % 2,
                                       90);
            return map_scene({snapshot, Method::plml, view, {}}, geometry, 1, Quality::exact);
        };
        QtExecutor executor;
        MapRenderer busy(executor);
        for (int number = 0; number <= 40; ++number) {
            busy.render(scene(number), {});
            QTest::qWait(number % 5);
            if (number == 20) busy.rest();
        }
        MapRenderer calm(executor);
        calm.render(scene(40), {});
        Window::wait_until([&] { return !executor.busy(); });
        QVERIFY(busy.picture()->sharp && busy.picture()->image == calm.picture()->image);
        // It is destroyed while it draws.
        busy.render(scene(3), {});
    }
};

const bool map_test = registered<MapTest>();

}  // namespace plml::test

#include "map_test.moc"
