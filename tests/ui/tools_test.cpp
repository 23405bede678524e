#include "core/inspect/probe.h"
#include "core/project/edits.h"
#include "tests/support/registry.h"
#include "tests/support/window.h"
#include "ui/kit/line_chart.h"
#include "ui/kit/texts.h"

#include <QTextDocumentFragment>
#include <ranges>

namespace plml::test {

class ToolsTest : public QObject {
    Q_OBJECT

private slots:
    static void the_probe_follows_pins_and_agrees_with_the_model() {
        Window window("moons");
        window.session().send(&Document::edit_settings, "k", [](Settings& settings) { settings.k = 5; });
        window.press(Qt::Key_P);
        MapView& map = window.views().map();
        const auto hover = [&](QPointF at) {
            QMouseEvent move(QEvent::MouseMove, at, map.mapToGlobal(at), Qt::NoButton, Qt::NoButton, {});
            QApplication::sendEvent(&map, &move);
            window.settle();
        };
        for (const double x : {-0.5, 0.1, 0.5, 1.0, 1.4}) {
            hover(window.on_map(x, 0.25));
            QVERIFY(close_to(window.view().probe.at(0), x, 1e-9));
            const Vector position =
                probe_position(*window.frame().shown->placed, window.view()).value_or(Vector());
            const Classifier& classifier = window.fit()->classifier;
            const NeighbourTable nearest = classifier.neighbours(position, 5);
            QVERIFY(std::ranges::equal(probe_at(classifier, position).local.voters, nearest.of(0)));
            const QString shown =
                QTextDocumentFragment::fromHtml(window.find<QLabel>("probe votes")->text()).toPlainText();
            QVERIFY2(shown.startsWith(
                         "At the probe\nPLML gives ● " +
                         to_qt(window.project().data->schema.classes[classifier.predict(position)[0]])),
                     qPrintable(shown));
        }
        window.stroke(window.on_map(0, 0), window.on_map(0.5, 0.5));
        hover(window.on_map(1, 1));
        QVERIFY(window.view().probe_pinned && close_to(window.view().probe.at(1), 0.5, 1e-9));
        window.click("morph");
        Window::wait_until([&] { return window.view().warp == 1; });
        QVERIFY(window.map_geometry().warped());
        window.press(Qt::Key_Escape);
        QVERIFY(window.view().probe.empty() && !window.map_geometry().warped());
    }

    static void selecting_shows_triplets_and_both_distances() {
        Window window;
        window.click("layer anchors");
        const Matrix points = window.frame().shown->placed->points;
        window.click(&window.views().map(), window.on_map(points.row(116)));
        QCOMPARE(window.view().selection, std::vector{117});
        QVERIFY(window.find<QLabel>("triplets")->text().contains("of its 9 triplets"));
        window.click(&window.views().map(), window.on_map(points.row(9)), Qt::LeftButton, Qt::ShiftModifier);
        const QString text = window.find<QLabel>("selection text")->text();
        for (const auto& [from, to] : {std::pair{116, 9}, {9, 116}}) {
            QVERIFY(text.contains(">" +
                                  to_qt(short_number(local_distance(window.fit()->classifier,
                                                                    points.row(from), points.row(to)))) +
                                  "<"));
        }
    }

    static void the_canvas_says_what_it_needs_and_then_trains() {
        Window window;
        window.trigger("new");
        QVERIFY(window.frame().shown->problem.starts_with("Paint points"));
        const Area area = window.map_geometry().area();
        window.stroke(window.on_map(-1, 0.5), window.on_map(1, 0.5));
        QVERIFY(window.frame().shown->problem.starts_with("Pick another class"));
        QVERIFY(!window.find<QWidget>("class-weight")->isVisible());
        window.click("class 1");
        window.stroke(window.on_map(-1, -0.5), window.on_map(1, -0.5));
        QVERIFY(window.shows_cold_model() && window.project().data->class_sizes()[1] > 20);
        QVERIFY(close_to(window.map_geometry().area().left, area.left, 1e-9) &&
                close_to(window.map_geometry().area().top, area.top, 1e-9));
        window.press(Qt::Key_Period);
        window.trigger("undo");
        QVERIFY(!window.frame().timeline.open);
    }

    static void every_tool_edits_and_undoing_all_restores_the_model() {
        Window window;
        window.open_file(data_path("inputs/clean.csv"));
        window.click("Dismiss");
        const Project start = window.project();
        const Model model = window.fit()->model();
        MapView& map = window.views().map();
        const auto size = [&] { return window.project().data->size(); };

        window.press(Qt::Key_N);
        const QPointF spot = window.on_map(5, 14);
        window.click(&map, spot);
        QVERIFY(size() == 37 && window.project().data->values.row(36).isApprox(Vector{{5, 14}}) &&
                !window.project().held_out->back());
        QVERIFY((window.on_map(5, 14) - spot).manhattanLength() < 1e-6);
        QVERIFY(std::ranges::equal(*start.held_out, *window.project().held_out | std::views::take(36)));
        window.press(Qt::Key_M);
        window.stroke(spot, window.on_map(4, 13));
        QVERIFY(window.project().data->values.row(36).isApprox(Vector{{4, 13}}));
        window.press(Qt::Key_R);
        window.click("class 2");
        window.click(&map, window.on_map(4, 13));
        QCOMPARE(window.project().data->labels[36], 2);
        window.press(Qt::Key_E);
        window.click(&map, window.on_map(4, 13));
        QCOMPARE(size(), 36);
        window.press(Qt::Key_B);
        window.click("add class");
        window.stroke(window.on_map(4, 13), window.on_map(5, 13));
        QVERIFY(window.project().data->class_sizes().at(3) > 3);

        window.press(Qt::Key_A);
        window.stroke(window.on_map(window.fit()->model().anchors.row(0)), window.on_map(8, 21));
        window.drag_slider("Anchors", 0.5, 0.4);
        window.settle();
        const Model pinned = window.fit()->model();
        QVERIFY(
            pinned.training_set->space.to_data(pinned.anchors.row(window.fit()->training->pinned_at.at(0)))
                .isApprox(Matrix{{8, 21}}));
        window.click(&map, window.on_map(3.5, 15));
        QCOMPARE(window.fit()->model().anchors.rows(), pinned.anchors.rows() + 1);
        window.click(&map, window.on_map(8, 21), Qt::RightButton);
        QCOMPARE(window.fit()->model().anchors.rows(), pinned.anchors.rows());

        QCOMPARE(window.undo_all(), 10);
        QVERIFY(window.project() == start && !window.frame().modified);
        QVERIFY(same_matrix(window.fit()->model().basis, model.basis) &&
                same_matrix(*window.fit()->model().weights, *model.weights));
    }

    static void changing_the_tool_ends_a_stroke() {
        Window window;
        MapView& map = window.views().map();
        window.press(Qt::Key_N);
        QTest::mousePress(&map, Qt::LeftButton, {}, window.on_map(2, -1).toPoint());
        window.press(Qt::Key_E);
        QMouseEvent move(QEvent::MouseMove, window.on_map(2, -0.9), {}, Qt::NoButton, Qt::LeftButton, {});
        QApplication::sendEvent(&map, &move);
        QTest::mouseRelease(&map, Qt::LeftButton);
        QVERIFY(window.project().data->size() == 301 && !window.frame().in_gesture);
    }

    static void the_timeline_steps_through_the_stages_and_ends_on_the_model() {
        Window window;
        const auto trained = window.fit();
        const Playback& timeline = window.frame().timeline;
        window.press(Qt::Key_Period);
        QCOMPARE(window.fit()->training->stage, Stage::anchors);
        window.press(Qt::Key_Period);
        QCOMPARE(window.fit()->training->anchors.last().iteration, 1);
        window.drag_slider("timeline", 0.2, 0.4);
        window.settle();
        QCOMPARE(window.fit()->training->stage, Stage::weights);
        QCOMPARE(window.find<LineChart>("Weights chart")->chart().cursor.value_or(-1),
                 window.fit()->training->weights.last().iteration);
        QEnterEvent enter({}, {}, {});
        QApplication::sendEvent(window.find<QWidget>("lambda2"), &enter);
        QVERIFY(window.find<QLabel>("formula")->text().contains(
            QRegularExpression("bgcolor[^>]*><small>smoothness")));
        window.drag_slider("timeline", 0.5, 0.97);
        window.press(Qt::Key_Space);
        Window::wait_until([&] { return !timeline.playing; });
        window.settle();
        QVERIFY(window.fit() == trained &&
                same_matrix(timeline.recording.back()->model.basis, trained->model().basis));
    }

    static void erasing_spares_a_hidden_class() {
        Window window;
        const std::vector<int> before = window.project().data->class_sizes();
        window.change_view([](ViewState& view) { view.toggle_class(1); });
        window.trigger("erase");
        window.stroke(window.on_map(-1, -0.8), window.on_map(1, 0.8));
        const std::vector<int> after = window.project().data->class_sizes();
        QVERIFY(after[0] < before[0] && after[1] == before[1]);
    }

    static void maps_side_by_side_share_one_zoom() {
        Window window;
        window.press(Qt::Key_4);
        window.views().map(2).zoom(2);
        window.settle();
        for (std::size_t i = 0; i < 4; ++i) {
            QCOMPARE(window.views().map(i).renderer().picture()->scene.input.fit->model().settings.method,
                     all_methods.at(i));
            QVERIFY(close_to(window.views().map(i).map_geometry()->area().left,
                             window.view().area.value_or(Area()).left, 0.02));
        }
        window.press(Qt::Key_2);
        window.drag_slider("Anchors", 0.5, 0.2);
        window.settle();
        QCOMPARE(window.views().map(0).renderer().picture()->scene.input.fit->model().anchors.rows(), 20);
        QVERIFY(window.views().map(1).renderer().picture()->scene.input.fit == window.fit());
    }
};

const bool tools_test = registered<ToolsTest>();

}  // namespace plml::test

#include "tools_test.moc"
