// Times the real window, and prints JSON for scripts/bench.py. Usage: plml-bench DATA_FOLDER [PART...]
#include "core/base/control.h"
#include "tests/support/window.h"
#include "ui/kit/slider_row.h"

#include <fmt/format.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QWindow>
#include <numeric>
#include <utility>

namespace plml::test {
namespace {

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values.at(values.size() / 2);
}

/// Sleeps in the event loop. Polling would take a core from the work that is being timed.
void run_until(const std::function<bool()>& done) {
    while (!done()) QApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void open_example(Window& window, const ExampleChoice& example) {
    window.session().send(&Files::replace, open_project({.example = example}), {});
    window.settle();
}

/// From a new λ2, which no cache has seen, until `shown` holds for the finished model.
double cold_latency(Window& window, const std::function<bool(const std::shared_ptr<const Fit>&)>& shown,
                    bool repaint) {
    std::vector<double> times;
    for (int trial = 1; trial <= 15; ++trial) {
        const Stopwatch watch;
        window.session().send(&Document::edit_settings, "Bench",
                              [trial](Settings& settings) { settings.lambda2 = 10 + 0.01 * trial; });
        run_until([&] { return window.frame().trained_fit() && shown(window.fit()); });
        // The second round catches any painting that the first one asked for.
        for (int round = 0; round < 2 && repaint; ++round) QApplication::processEvents();
        times.push_back(watch.seconds());
        window.settle();
    }
    return median(times);
}

/// Calls `move(seconds)` at the rate of a mouse for five seconds, and counts the pictures that `is_new`
/// accepts.
QJsonObject while_moving(Window& window, const std::function<void(double)>& move,
                         const std::function<bool()>& is_new) {
    int pictures = 0;
    double longest_stall = 0;
    Stopwatch since_tick;
    QTimer tick;
    QObject::connect(&tick, &QTimer::timeout, &tick,
                     [&] { longest_stall = std::max(longest_stall, since_tick.lap()); });
    QObject::connect(&window.views().map().renderer(), &MapRenderer::picture_changed, &tick,
                     [&] { pictures += is_new(); });
    const Stopwatch watch;
    QTimer mouse;
    QObject::connect(&mouse, &QTimer::timeout, &mouse, [&] { move(watch.seconds()); });
    mouse.setTimerType(Qt::PreciseTimer);
    mouse.start(8);
    tick.start(2);
    run_until([&] { return watch.seconds() > 5; });
    return {{"pictures_per_second", pictures / watch.seconds()}, {"longest_stall", longest_stall}};
}

ProjectFile lanes(int points, Method method = Method::plml) {
    ProjectFile saved = open_project({.example = ExampleChoice{"lanes", points, 0.025}});
    saved.project.settings.method = method;
    return saved;
}

QJsonObject drag_slider(Window& window, const QString& name, const ProjectFile& saved) {
    window.session().send(&Files::replace, saved, {});
    run_until([&] { return window.session().idle(); });
    window.settle();
    auto* slider = window.find<SliderRow>(name)->findChild<QSlider*>();
    std::shared_ptr<const Fit> last;
    slider->setSliderDown(true);
    // Back and forth over the whole range, and never standing still, even where it has few stops.
    const auto move = [slider, step = std::max(1, slider->maximum() / 60)](double) mutable {
        if (slider->value() + step > slider->maximum() || slider->value() + step < 0) step = -step;
        slider->setSliderPosition(slider->value() + step);
    };
    const QJsonObject result = while_moving(window, move, [&] {
        const auto& fit = window.views().map().renderer().picture()->scene.input.fit;
        return std::exchange(last, fit) != fit;
    });
    slider->setSliderDown(false);
    window.session().send(&Status::cancel);
    window.settle();
    return result;
}

QJsonObject drag_every_slider(Window& window, bool emphasised) {
    window.session().emphasise_changes(emphasised);
    open_example(window, {"lanes", 1000, 0.025});
    QJsonObject results;
    for (const SliderRow* row : window.findChildren<SliderRow*>()) {
        auto* slider = row->findChild<QSlider*>();
        // The last three shape an ellipse by hand, and do nothing otherwise.
        const QStringList left_out{"holdout", "angle", "length", "width"};
        if (slider->isVisibleTo(row) && !left_out.contains(row->objectName()))
            results[row->objectName()] = drag_slider(window, row->objectName(), lanes(1000));
    }
    return results;
}

/// The noise is the slider that makes every method learn anew.
QJsonObject drag_under_every_method(Window& window) {
    window.session().emphasise_changes(false);
    QJsonObject results;
    for (const Method method : all_methods)
        results[std::string(method_name(method)).c_str()] = drag_slider(window, "noise", lanes(1000, method));
    return results;
}

QJsonObject drag_on_embedding(Window& window, const std::string& path) {
    window.session().emphasise_changes(true);
    ProjectFile saved = open_with_split({.path = path});
    saved.view.projection = ProjectionKind::embedding;
    return drag_slider(window, "lambda2", saved);
}

/// With the slider's own layer, as users have it.
QJsonObject drag_on_large_data(Window& window) {
    window.session().emphasise_changes(true);
    return {{"1000", drag_slider(window, "lambda2", lanes(1000))},
            {"200000", drag_slider(window, "lambda2", lanes(200'000))}};
}

QJsonObject measure_map(Window& window) {
    open_example(window, {"lanes", 1000, 0.025});
    MapView& map = window.views().map();
    const auto cold = [&] {
        window.settle();
        const auto is_sharp = [&](const auto& fit) {
            return map.renderer().picture()->scene.input.fit == fit && map.renderer().picture()->sharp;
        };
        return QJsonObject{{"seconds", cold_latency(window, is_sharp, true)},
                           {"width", map.map_rect().width()},
                           {"height", map.map_rect().height()}};
    };
    // The peer classifies 512 × 512 places, so the map gets that size first.
    const QSize margins = map.size() - map.map_rect().size();
    const QSize least = map.minimumSize();
    map.setFixedSize(QSize(512, 512) + margins);
    const QJsonObject like_peer = cold();
    map.setMinimumSize(least);
    map.setMaximumSize(QWIDGETSIZE_MAX, QWIDGETSIZE_MAX);
    open_example(window, {"lanes", 1000, 0.025});
    const QJsonObject usual = cold();
    std::vector<double> repaints;
    for (int trial = 0; trial < 30; ++trial) {
        const Stopwatch watch;
        map.refresh();
        for (int round = 0; round < 2; ++round) QApplication::processEvents();
        repaints.push_back(watch.seconds());
    }
    return {{"cold", QJsonArray{like_peer, usual}}, {"repaint", median(repaints)}};
}

QJsonObject measure_volume(Window& window) {
    open_example(window, {"slabs", 2000, 0.025});
    VolumeView& volume = window.views().volume();
    std::vector<double> frames;
    for (int trial = 0; trial < 15; ++trial) {
        const Stopwatch watch;
        QTest::keyClick(&volume, Qt::Key_Left);
        volume.repaint();
        frames.push_back(watch.seconds());
    }
    volume.setUpdatesEnabled(false);
    const double cold = cold_latency(
        window, [&](const auto& fit) { return volume.scene()->input.fit == fit && volume.scene()->finished; },
        false);
    volume.setUpdatesEnabled(true);
    return {{"cold", cold}, {"frame", median(frames)}};
}

QJsonObject measure_panning(Window& window, const std::string& path) {
    ProjectFile saved = open_with_split({.path = path});
    saved.view.three_d = false;
    window.session().send(&Files::replace, saved, {});
    window.settle();
    const auto move = [&, whole = window.map_geometry().area()](double seconds) {
        const double shift = 0.2 * std::sin(3 * seconds) * whole.width();
        const double zoom = 0.15 * (1 - std::cos(2 * seconds));
        window.change_view([&](ViewState& view) {
            view.area = {whole.left + shift + zoom * whole.width(),
                         whole.right + shift - zoom * whole.width(), whole.bottom + zoom * whole.height(),
                         whole.top - zoom * whole.height()};
        });
    };
    return while_moving(window, move, [] { return true; });
}

QJsonObject measure_opening(Window& window, const std::string& path) {
    Stopwatch watch;
    const ProjectFile saved = open_with_split({.path = path});
    const double loading = watch.lap();
    window.session().send(&Files::replace, saved, {});
    run_until([&] {
        const auto& picture = window.views().map().renderer().picture();
        return picture && picture->scene.input.placed->training_table == saved.project.data;
    });
    const double first = watch.seconds();
    run_until([&] { return window.frame().trained_fit() != nullptr; });
    return {{"loading", loading}, {"first_picture", first}, {"trained", watch.seconds()}};
}

QJsonObject measure_switching(Window& window) {
    QJsonObject memory;
    for (int round = 1; round <= 300; ++round) {
        window.open_example(std::array{"shells", "lanes", "slabs", "helices"}.at(round % 4));
        QTest::qWait(round % 10 * 10);
        window.command("cube")->trigger();
        if (round % 100 != 0) continue;
        open_example(window, usual_example("slabs"));
        memory[QString::number(round)] = resident_mebibytes();
    }
    return memory;
}

/// The longest time for which training went without asking whether to stop.
double longest_time_between_cancel_checks(const Project& project) {
    std::mutex mutex;
    Stopwatch since_asked;
    double longest = 0;
    train_project(project, {[&] {
                      const std::scoped_lock lock(mutex);
                      longest = std::max(longest, since_asked.lap());
                      return false;
                  }});
    return longest;
}

}  // namespace
}  // namespace plml::test

int main(int argc, char** argv) {
    using namespace plml;
    using namespace plml::test;
    const QApplication application(argc, argv);
    name_application();
    const std::string folder = QApplication::arguments().value(1).toStdString();
    const QStringList parts = QApplication::arguments().mid(2);
    const auto cancel_latency = [&](const std::string& file, double pca) {
        return longest_time_between_cancel_checks(
            open_project({.path = folder + "/" + file, .settings = {{"pca", setting_spec("pca").text(pca)}}})
                .project);
    };
    if (parts == QStringList{"start"}) {
        // A bare window, since that of the tests waits until all is finished.
        MainWindow first;
        first.session().send(&Files::open, open_with_split({.example = usual_example("lanes")}));
        first.show();
        run_until(
            [&] { return first.views().map().renderer().picture() && first.windowHandle()->isExposed(); });
        first.repaint();
        fmt::print("{}\n", QDateTime::currentMSecsSinceEpoch());
        return 0;
    }
    Window window;
    const std::vector<std::pair<QString, std::function<QJsonObject()>>> measures{

        {"smoothness", [&] { return drag_slider(window, "lambda2", lanes(1000)); }},
        {"map", [&] { return measure_map(window); }},
        {"drags", [&] { return drag_every_slider(window, false); }},
        {"emphasised", [&] { return drag_every_slider(window, true); }},
        {"methods", [&] { return drag_under_every_method(window); }},
        {"large", [&] { return drag_on_large_data(window); }},
        {"embedding",
         [&] {
             return QJsonObject{{"optdigits", drag_on_embedding(window, folder + "/optdigits-train.csv")},
                                {"letter", drag_on_embedding(window, folder + "/letter-train.csv")}};
         }},
        {"volume", [&] { return measure_volume(window); }},
        {"opening", [&] { return measure_opening(window, folder + "/mnist-train.csv.gz"); }},
        {"switching", [&] { return measure_switching(window); }},
        {"panning", [&] { return measure_panning(window, folder + "/skin.csv.gz"); }},
        {"cancelling", [&] {
             return QJsonObject{
                 {"skin", cancel_latency("skin.csv.gz", 0)},
                 {"isolet", cancel_latency("isolet-train.csv.gz", 0.95)},
                 {"mnist", cancel_latency("mnist-train.csv.gz", 50)},
                 {"lanes, a million points", longest_time_between_cancel_checks(example_project(
                                                 {"lanes", 1'000'000, 0.025}, {.max_iterations = 5}))}};
         }}};
    QJsonObject results;
    for (const auto& [name, measure] : measures) {
        if (parts.empty() || parts.contains(name)) results[name] = measure();
    }
    std::puts(QJsonDocument(results).toJson(QJsonDocument::Compact).constData());
    return 0;
}
