// Works the real window at random, seldom waiting for it. Usage: plml-stress ACTIONS SEED
#include "tests/support/window.h"

#include <QAbstractItemView>
#include <QDirIterator>
#include <QFileDialog>
#include <QLineEdit>
#include <filesystem>

namespace plml::test {
namespace {

class StressDriver {
public:
    explicit StressDriver(int seed) : random_(random_for(seed)), window_(std::make_unique<Window>()) {
        // Save writes to the file that is open, so the window gets only copies of the fixtures.
        const QString data = folder_.filePath("data");
        std::filesystem::copy(data_path(""), data.toStdString(), std::filesystem::copy_options::recursive);
        for (const char* folder : {"/inputs", "/more-inputs"}) {
            for (QDirIterator file(data + folder, QDir::Files); file.hasNext();) files_ << file.next();
        }
        for (QDirIterator file(data, {"*.plml", "*.lesson"}); file.hasNext();) files_ << file.next();
        files_.sort();
        files_ << to_qt(sample_path("wine.csv")) << saved() << saved() << saved();
        QObject::connect(&dialog_closer_, &QTimer::timeout, &dialog_closer_, [this] { answer_dialog(); });
        dialog_closer_.start(15);
    }

    void act() {
        const int choice = random_.below(100);
        if (choice < 30) {
            use_control(*window_);
        } else if (choice < 34) {
            press_key();
        } else if (choice < 58) {
            use_view();
        } else if (choice < 90) {
            use_command();
        } else if (choice < 95) {
            window_->files().open(to_path(any_of(files_)));
        } else if (choice < 97) {
            window_->session().save(to_path(saved()));
        } else if (choice < 99) {
            window_->resize(900 + random_.below(600), 560 + random_.below(300));
        } else if (random_.below(8) == 0) {
            drag_on_large_data();
        } else {
            window_->close();
        }
    }

    /// A window that waits for a task closes later, and so this is not done at once.
    void replace_closed_window() {
        if (!window_->isVisible())
            window_ = std::make_unique<Window>(any_of(QStringList{"lanes", "helices"}).toStdString());
    }

    void pause() {
        QTest::qWait(random_.below(8) == 0 ? 40 : 0);
        replace_closed_window();
    }

    /// Lets the work end, and names whatever is on show that does not belong to the project as it is now.
    std::string stale_part() {
        Session& session = window_->session();
        session.send(&Timeline::close);
        session.send(&Status::cancel);
        window_->settle();
        session.resume();
        window_->settle();
        if (!window_->isVisible()) return {};
        const auto shown = session.frame().shown;
        if (!shown || !shown->finished || !shown->project.trains_like(window_->project())) return "the model";
        const std::vector<Pane> panes = session.frame().panes;
        for (std::size_t i = 0; i < panes.size(); ++i) {
            if (panes[i].role != Pane::Role::pinned && panes[i].fit() != shown->fit(panes[i].method))
                return "a pane";
            if (!session.frame().shows_3d()) continue;
            const auto& scene = window_->views().volume(i).scene();
            if (!scene || scene->input.fit != panes[i].fit()) return "a 3D view";
        }
        const std::vector<Pane> mapped = mapped_panes(panes, window_->view());
        for (std::size_t i = 0; i < mapped.size(); ++i) {
            const MapView& map = window_->views().map(i);
            const auto& picture = map.renderer().picture();
            if (!map.isVisible()) continue;
            if (!picture || picture->scene.input.fit != mapped[i].fit()) return "a map's model";
            if (*picture->scene.map != *map.map_geometry()) return "a map's geometry";
        }
        return {};
    }

private:
    template <class List>
    typename List::value_type any_of(const List& list) {
        return list[random_.below(list.size())];
    }

    QString saved() const { return folder_.filePath("stress.plml"); }

    /// Some files get written or opened, and other dialogs get used for a while.
    void answer_dialog() {
        if (QWidget* popup = QApplication::activePopupWidget()) popup->close();
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (auto* box = qobject_cast<QMessageBox*>(dialog); box && box->button(QMessageBox::Discard)) {
            box->button(QMessageBox::Discard)->click();
        } else if (!dialog || dialog->inherits("QProgressDialog")) {
            return;
        } else if (auto* chooser = qobject_cast<QFileDialog*>(dialog); chooser && random_.below(6) == 0) {
            const bool saves = chooser->acceptMode() == QFileDialog::AcceptSave;
            chooser->findChild<QLineEdit*>()->setText(saves ? folder_.filePath(QString::number(++written_))
                                                            : any_of(files_));
            dialog->accept();
        } else if (chooser || random_.below(3) == 0) {
            dialog->reject();
        } else {
            // Later, since a button may open another dialog, which this timer must be free to answer.
            QTimer::singleShot(0, dialog, [this, dialog] { use_control(*dialog); });
        }
    }

    void press_key() {
        if (QWidget* focus = QApplication::focusWidget()) {
            QTest::keyClick(focus,
                            any_of(std::array{Qt::Key_Tab, Qt::Key_Tab, Qt::Key_Space, Qt::Key_Return,
                                              Qt::Key_Left, Qt::Key_Up, Qt::Key_PageDown, Qt::Key_Escape}));
        }
    }

    /// Large enough for previews from a sample. The slider stays held during a few other actions.
    void drag_on_large_data() {
        window_->session().send(&Files::replace,
                                open_project({.example = ExampleChoice{"lanes", 16'500, 0.025}}), {});
        window_->settle();
        const QPointer slider = window_->find<QWidget>("lambda2")->findChild<QSlider*>();
        slider->setSliderDown(true);
        for (int step = 0; step < 4 && slider; ++step) {
            slider->setSliderPosition(random_.below(slider->maximum()));
            QTest::qWait(200);
            use_command();
        }
        if (slider) slider->setSliderDown(false);
        // The sample then stays on show.
        window_->session().send(&Status::cancel);
        for (int step = 0; step < 6; ++step) step % 2 == 0 ? use_command() : use_view();
        window_->files().open(sample_path("wine.csv"));
    }

    void use_control(const QWidget& parent) {
        QList<QWidget*> controls = parent.findChildren<QWidget*>();
        controls.removeIf([](const QWidget* widget) {
            const bool known = widget->inherits("QSlider") || widget->inherits("QAbstractButton") ||
                               widget->inherits("QComboBox") || widget->inherits("QLineEdit") ||
                               widget->inherits("QTabBar") || widget->inherits("plml::HeatMap") ||
                               widget->objectName() == "qt_scrollarea_viewport" ||
                               widget->accessibleName() == "Legend";
            // Its far end makes every later action take seconds, and tests nothing new.
            return !known || !widget->isVisible() || !widget->isEnabled() ||
                   widget->accessibleName() == "Points";
        });
        if (controls.empty()) return;
        QWidget* widget = any_of(controls);
        if (widget->inherits("QComboBox")) {
            QTest::keyClick(widget, random_.below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
            return;
        }
        if (auto* line = qobject_cast<QLineEdit*>(widget)) {
            line->selectAll();
            QTest::keyClicks(line, any_of(QStringList{"3", "0", "-1", "0.5", "wrong", "x > 0", "<b>&"}));
            QTest::keyClick(line, Qt::Key_Return);
            return;
        }
        const QPointF from(random_.uniform() * widget->width(), random_.uniform() * widget->height());
        const double end = any_of(std::array{-9.0, 999.0, random_.uniform() * widget->width()});
        Window::drag(widget, from, widget->inherits("QSlider") ? QPointF(end, from.y()) : from, 3);
    }

    void use_view() {
        ViewArea& views = window_->views();
        QWidget* view = window_->frame().shows_3d() && random_.below(3) > 0
                            ? static_cast<QWidget*>(&views.volume())
                            : &views.map();
        if (!view->isVisible()) return;
        const auto place = [&] {
            return QPointF(random_.uniform(-0.05, 1.05) * view->width(),
                           random_.uniform(-0.05, 1.05) * view->height());
        };
        const QPointF from = place();
        const int steps = random_.below(5);
        if (random_.below(6) == 0) {
            views.zoom(std::pow(10, random_.uniform(-1, 1)));
            return;
        }
        Window::drag(view, from, steps > 0 ? place() : from, steps,
                     any_of(std::array{Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::RightButton}),
                     random_.below(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
    }

    void use_command() {
        QList<QAction*> actions = window_->actions();
        actions.removeIf(
            [](const QAction* action) { return !action->isEnabled() || action->objectName() == "quit"; });
        // Undo, redo and the tools come more often than the many examples and lessons.
        for (const char* name : {"undo", "undo", "redo", "brush", "erase", "move", "anchors", "probe", "cube",
                                 "play", "table", "example iris", "embedding", "close-up"})
            actions << window_->command(name) << window_->command(name);
        any_of(actions)->trigger();
    }

    Random random_;
    QTemporaryDir folder_;
    QStringList files_;
    int written_ = 0;
    QTimer dialog_closer_;
    std::unique_ptr<Window> window_;
};

}  // namespace
}  // namespace plml::test

int main(int argc, char** argv) {
    using namespace plml::test;
    const QApplication application(argc, argv);
    name_application();
    const int actions = QApplication::arguments().value(1, "1000").toInt();
    StressDriver driver(QApplication::arguments().value(2, "1").toInt());
    for (int action = 1; action <= actions; ++action) {
        driver.act();
        driver.pause();
        if (action % 100 != 0) continue;
        if (const std::string stale = driver.stale_part(); !stale.empty())
            qFatal("After action %d, %s is stale.", action, stale.c_str());
        qInfo("%d actions, %.0f MiB", action, resident_mebibytes());
    }
    return 0;
}
