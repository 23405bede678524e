#pragma once

#include "tests/support/fixtures.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QMessageBox>
#include <QPushButton>
#include <QSlider>
#include <future>

namespace plml::test {

/// The real window, with helpers that work it as a user would.
class Window : public MainWindow {
public:
    explicit Window(std::string_view example = "lanes") {
        open_example(example);
        show();
        activateWindow();
        if (!QTest::qWaitForWindowActive(this, 60'000)) qFatal("The window never became active.");
        settle();
    }

    const Frame& frame() { return session().frame(); }
    const Project& project() { return frame().project; }
    const ViewState& view() { return frame().view; }
    std::shared_ptr<const Fit> fit() { return frame().shown_fit(); }
    /// On a thread of its own, since Qt's outlines of text vary a little with what a thread has drawn before.
    QImage figure(QSize size) const {
        auto image =
            std::async(std::launch::async, figure_image, exports().figure({.size = size}), Control());
        wait_until([&] { return image.wait_for(std::chrono::seconds(0)) == std::future_status::ready; });
        return image.get();
    }
    const MapGeometry& map_geometry() const { return *views().map().map_geometry(); }
    QImage picture() const { return views().grab().toImage(); }

    template <class Widget>
    Widget* find(const QString& name) const {
        for (QWidget* child : findChildren<QWidget*>()) {
            auto* widget = dynamic_cast<Widget*>(child);
            if (widget && (widget->objectName() == name || widget->accessibleName() == name)) return widget;
        }
        qFatal("There is no widget called %s.", qPrintable(name));
    }

    /// The limit is only there so that a hang fails, and is far beyond any honest wait.
    static void wait_until(const std::function<bool()>& holds) {
        if (!QTest::qWaitFor(holds, 900'000)) qFatal("The wait never ended.");
    }

    void settle() {
        int quiet = 0;
        wait_until([&] { return (quiet = session().idle() ? quiet + 1 : 0) > 2; });
    }

    void change_view(const std::function<void(ViewState&)>& change) {
        ViewState changed = view();
        change(changed);
        session().send(&Document::set_view, changed);
    }

    QAction* command(const QString& name) const { return findChild<QAction*>(name); }

    void trigger(const QString& name) {
        command(name)->trigger();
        settle();
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(windowHandle(), key, modifiers);
        settle();
    }

    void open_example(std::string_view name) {
        session().send(&Files::replace, open_project({.example = usual_example(name)}), {});
    }

    void open_file(const Path& path) {
        files().open(path);
        settle();
    }

    /// False if that fails.
    bool save_to(const QString& path) {
        session().save(to_path(path));
        settle();
        return frame().path == to_path(path) && !frame().modified;
    }

    /// Undoes all steps, and counts them.
    int undo_all() {
        int steps = 0;
        for (; !frame().undo_step.empty(); ++steps) press(Qt::Key_Z, Qt::ControlModifier);
        return steps;
    }

    /// Sends real events, without waiting for their results.
    static void drag(QWidget* widget, QPointF from, QPointF to, int steps = 8,
                     Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {}) {
        const QPointer<QWidget> alive(widget);
        const auto send = [&](QEvent::Type type, QPointF at, Qt::MouseButton changed, Qt::MouseButtons down) {
            if (!alive) return;
            QMouseEvent event(type, at, widget->mapToGlobal(at), changed, down, modifiers);
            QApplication::sendEvent(widget, &event);
            QApplication::processEvents();
        };
        send(QEvent::MouseButtonPress, from, button, button);
        for (int step = 1; step <= steps; ++step)
            send(QEvent::MouseMove, from + (to - from) * step / steps, Qt::NoButton, button);
        send(QEvent::MouseButtonRelease, to, button, Qt::NoButton);
    }

    void click(QWidget* widget, QPointF at, Qt::MouseButton button = Qt::LeftButton,
               Qt::KeyboardModifiers modifiers = {}) {
        drag(widget, at, at, 0, button, modifiers);
        settle();
    }

    void click(const QString& name) {
        auto* button = find<QAbstractButton>(name);
        click(button, QPointF(8, button->height() / 2.0));
    }

    /// Between two shares of the slider's length.
    void drag_slider(const QString& name, double from, double to, int steps = 8) const {
        auto* slider = find<QSlider>(name);
        const auto place = [&](double share) {
            return QPointF(share * (slider->width() - 1), slider->height() / 2.0);
        };
        drag(slider, place(from), place(to), steps);
    }

    /// Where a point of model space is in the first map's widget.
    QPointF on_map(const Vector& point) const {
        const Matrix pixel = map_geometry().pixels_of(point);
        return views().map().map_rect().topLeft() + QPointF(pixel(0, 0), pixel(0, 1));
    }

    QPointF on_map(double x, double y) {
        return on_map(frame().shown->placed->space.to_model(Matrix{{x, y}}));
    }

    void stroke(QPointF from, QPointF to) {
        drag(&views().map(), from, to);
        settle();
    }

    /// Answers the next question, and counts it.
    void answer_next(QMessageBox::StandardButton answer) {
        auto* watch = new QTimer(this);
        connect(watch, &QTimer::timeout, this, [this, watch, answer] {
            auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
            if (!box) return;
            watch->stop();
            ++questions;
            box->button(answer)->click();
        });
        watch->start(5);
    }

    /// Whether the model on show is the one that training the project from nothing gives.
    bool shows_cold_model() {
        const Model cold = train_project(project()).model;
        return fit() && same_matrix(fit()->model().basis, cold.basis) &&
               same_matrix(*fit()->model().weights, *cold.weights) &&
               views().map().renderer().picture()->scene.input.fit == fit();
    }

    int questions = 0;
};

inline int differing_pixels(const QImage& a, const QImage& b) {
    if (a.size() != b.size()) return a.width() * a.height();
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) count += a.pixel(x, y) != b.pixel(x, y);
    }
    return count;
}

inline void name_application() {
    QApplication::setOrganizationName("plml");
    QApplication::setApplicationName("plml-explorer");
    QApplication::setQuitOnLastWindowClosed(false);
}

inline double resident_mebibytes() {
    QFile status("/proc/self/statm");
    return status.open(QIODevice::ReadOnly) ? status.readAll().split(' ').value(1).toDouble() / 256 : 0;
}

}  // namespace plml::test
