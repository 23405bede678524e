#include "tests/support/programs.h"
#include "tests/support/registry.h"
#include "tests/support/window.h"
#include "ui/export/figure_dialog.h"

#include <QImageReader>
#include <QListWidget>

namespace plml::test {

class FigureTest : public QObject {
    Q_OBJECT

    /// The share of pixels that differ clearly, at half the size, which forgives the smoothing of edges.
    static double unlikeness(const QImage& a, const QImage& b) {
        if (a.size() != b.size()) return 1;
        const auto halved = [](const QImage& image) {
            return image.scaled(image.size() / 2, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        };
        const QImage first = halved(a);
        const QImage second = halved(b);
        int count = 0;
        for (int y = 0; y < first.height(); ++y) {
            for (int x = 0; x < first.width(); ++x)
                count += colour_distance(Rgb::of(first.pixel(x, y)), Rgb::of(second.pixel(x, y))) > 0.06;
        }
        return static_cast<double>(count) / first.width() / first.height();
    }

    static const SceneInput& drawn(Window& window) {
        return window.views().map().renderer().picture()->scene.input;
    }

private slots:
    static void the_main_views_look_as_they_did_data() {
        QTest::addColumn<QString>("flags");
        for (const QString& line : QString::fromStdString(read_file(data_path("baselines/views.txt")))
                                       .split('\n', Qt::SkipEmptyParts))
            QTest::newRow(qPrintable(line.section(' ', 0, 0))) << line.section(' ', 1);
    }

    /// scripts/screenshots makes the baselines again.
    static void the_main_views_look_as_they_did() {
        QFETCH(const QString, flags);
        const Sandbox sandbox;
        QCOMPARE(sandbox.run("plml-explorer --figure now.png " + flags).code, 0);
        const QImage baseline(to_qt(data_path("baselines/")) + QTest::currentDataTag() + ".png");
        const double share = unlikeness(QImage(sandbox.path("now.png")), baseline);
        QVERIFY2(share < 0.015, qPrintable(QString::number(share)));
        QVERIFY(unlikeness(baseline.mirrored(true, false), baseline) > 0.05);
    }

    static void three_d_looks_the_same_under_egl_and_wayland() {
        const Sandbox sandbox;
        const QString figure = " plml-explorer --example shells --size 500x400 --figure ";
        QCOMPARE(sandbox.run(figure + "glx.png").code, 0);
        for (const char* setting :
             {"QT_XCB_GL_INTEGRATION=xcb_egl", PLML_SOURCE_DIR "/tests/support/on-wayland"}) {
            const Outcome outcome = sandbox.run(setting + figure + "other.png");
            QVERIFY2(outcome.code == 0, qPrintable(outcome.errors));
            QVERIFY2(unlikeness(QImage(sandbox.path("other.png")), QImage(sandbox.path("glx.png"))) < 0.015,
                     setting);
        }
    }

    static void without_opengl_a_3d_figure_fails_and_says_why() {
        const Sandbox sandbox;
        const Outcome outcome =
            sandbox.run("QT_XCB_GL_INTEGRATION=none plml-explorer --example shells --figure a.png");
        QVERIFY2(outcome.code == 2 && outcome.errors.contains("does not offer OpenGL"),
                 qPrintable(outcome.errors));
        QVERIFY(sandbox.files().empty());
    }

    static void a_figure_for_print_has_its_size_and_no_bitmap() {
        const Sandbox sandbox;
        for (const char* ending : {"svg", "pdf", "png"})
            QCOMPARE(
                sandbox.run(QString("plml-explorer --size 85x60mm --title '<b>&' --figure f.") + ending).code,
                0);
        const QString svg = sandbox.run("cat f.svg").out;
        QVERIFY(svg.contains(R"(width="85mm" height="60mm")") && !svg.contains("<image"));
        QVERIFY(svg.contains("&lt;b&gt;&amp;") && svg.contains("% held-out accuracy"));
        QVERIFY(sandbox.run("grep -a MediaBox f.pdf").out.contains(" 241.0") &&
                sandbox.run("grep -a 'Subtype /Image' f.pdf").code == 1);
        QVERIFY(std::abs(QImage(sandbox.path("f.png")).width() - 1004) <= 2);
    }

    static void each_animation_moves() {
        const Sandbox sandbox;
        for (const char* flags : {"methods", "warp", "lambda2", "turn --example threads"}) {
            const Outcome outcome = sandbox.run(
                QString("plml-explorer --size 300x260 --no-legend --animation a.gif --animate ") + flags);
            QVERIFY2(outcome.code == 0, qPrintable(outcome.errors));
            QImageReader reader(sandbox.path("a.gif"));
            const QImage first = reader.read();
            QImage later;
            for (int frame = 0; frame < 10; ++frame) later = reader.read();
            QVERIFY2(!later.isNull() && unlikeness(first, later) > 0.02, flags);
        }
        QVERIFY(sandbox.run("plml-explorer --animation a.gif --animate seed")
                    .errors.contains("It has training, methods, warp"));
    }

    static void the_preview_follows_the_dialog_and_shows_the_map_beside_the_volume() {
        Window window("threads");
        window.trigger("beside");
        const auto make = [&](const FigureOptions& options) { return window.exports().figure(options); };
        const FigureDialog dialog(window.session().executor(), make, {}, {}, &window);
        const auto preview = [&] {
            Window::wait_until([&] { return !dialog.worker().busy(); });
            return dialog.findChild<QLabel*>("preview")->pixmap().toImage();
        };
        QCOMPARE(preview().size(), QSize(680, 408));
        QTest::keyClick(dialog.findChild<QComboBox*>("preset"), Qt::Key_Down);
        QVERIFY(dialog.options().millimetres && dialog.options().font_size == 7 && preview().height() == 480);
        const QImage both = window.figure({600, 400});
        window.change_view([](ViewState& view) { view.map_beside = false; });
        QVERIFY(unlikeness(window.figure({600, 400}), both) > 0.1);
    }

    static void a_held_slider_and_a_stage_show_their_layers_and_leave_the_view_alone() {
        Window window;
        const ViewState view = window.view();
        const auto start = window.fit();
        auto* slider = window.find<QSlider>("Smoothness");
        slider->setSliderDown(true);
        slider->setSliderPosition(slider->value() + 10);
        window.settle();
        QVERIFY(drawn(window).view.layers.has(Layer::weights) && drawn(window).ghost == start &&
                drawn(window).fit != start);
        slider->setSliderDown(false);
        window.settle();
        QVERIFY(drawn(window).view.layers == view.layers && !drawn(window).ghost);
        for (const auto& [stage, layer] :
             {std::pair{Stage::weights, Layer::weights}, {Stage::metrics, Layer::margins}}) {
            window.session().send(&Timeline::open, stage);
            window.settle();
            QVERIFY(drawn(window).view.layers.has(layer) && window.view() == view);
        }
    }

    static void the_sheet_has_a_map_for_each_anchor_and_picks_one() {
        Window window;
        window.trigger("anchor sheet");
        auto* list = window.find<QListWidget>("Anchors' maps");
        QCOMPARE(list->count(), 20);
        list->setCurrentRow(4);
        QTest::keyClick(list, Qt::Key_Return);
        QVERIFY(window.view().anchor == 4 && window.view().layers.has(Layer::weights));
    }

    static void the_theme_is_the_desktops_unless_one_is_chosen() {
        Window window;
        const bool desktop = window.session().style().palette.dark;
        window.trigger(desktop ? "theme light" : "theme dark");
        QVERIFY(window.session().style().palette.dark != desktop && prefers_dark() != desktop);
        window.trigger("theme desktop");
        QCOMPARE(window.session().style().palette.dark, desktop);
    }
};

const bool figure_test = registered<FigureTest>();

}  // namespace plml::test

#include "figure_test.moc"
