#include "tests/support/window.h"

#include "core/session/frame.h"
#include "tests/support/registry.h"

#include <QClipboard>
#include <QDockWidget>
#include <QMenuBar>
#include <QRadioButton>
#include <QScopeGuard>
#include <QSettings>
#include <QTextBrowser>
#include <QToolBar>

namespace plml::test {

class WindowTest : public QObject {
    Q_OBJECT

    static bool is_control(const QWidget* widget) {
        const bool known = widget->inherits("QAbstractButton") || widget->inherits("QSlider") ||
                           widget->inherits("QComboBox") || widget->inherits("QSpinBox");
        const bool qts_own = widget->objectName().startsWith("qt_") || widget->inherits("QTableCornerButton");
        return known && !qts_own && widget->isVisible();
    }

    static QString name_of(const QWidget* widget) {
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        return button && widget->accessibleName().isEmpty() ? button->text() : widget->accessibleName();
    }

private slots:
    static void all_text_follows_a_change_of_theme() {
        Window window;
        window.trigger("analyse");
        window.trigger("theme dark");
        for (const QWidget* widget : window.findChildren<QWidget*>())
            QVERIFY2(widget->palette().color(QPalette::Active, QPalette::WindowText).lightness() > 200,
                     widget->metaObject()->className());
        window.trigger("theme desktop");
    }

    static void every_control_has_a_name_and_the_window_fits_a_small_screen() {
        Window window;
        for (const char* name : {"analyse", "table", "play", "brush"}) window.trigger(name);
        for (const QWidget* widget : window.findChildren<QWidget*>())
            QVERIFY2(!is_control(widget) || !name_of(widget).isEmpty(), widget->metaObject()->className());
        QVERIFY(window.minimumSizeHint().width() <= 1366 && window.minimumSizeHint().height() <= 700);
    }

    /// It starts from the controls on screen, and not from the tables that the guide is made of.
    static void the_guide_explains_every_control_of_the_side_panels() {
        Window window;
        window.click("section Advanced");
        window.click("section More");
        window.click("layer changes");
        window.trigger("guide");
        const QString guide = window.find<QTextBrowser>("Guide")->toPlainText();
        QStringList titles;
        for (const SliderRow* row : window.findChildren<SliderRow*>())
            titles << row->findChild<QSlider*>()->accessibleName();
        for (const char* panel : {"Settings", "Results"}) {
            for (const QWidget* widget : window.find<QDockWidget>(panel)->findChildren<QWidget*>()) {
                if (widget->inherits("QCheckBox") || widget->inherits("QRadioButton") ||
                    widget->inherits("QComboBox"))
                    titles << name_of(widget);
            }
        }
        QVERIFY(titles.size() > 35);
        for (const QString& title : titles) {
            // A cell that starts with the title, and then one with a sentence.
            const QRegularExpression entry("^" + QRegularExpression::escape(title) + ".{0,4}\n.{15,}\\.$",
                                           QRegularExpression::MultilineOption);
            QVERIFY2(guide.contains(entry), qPrintable(title));
        }
    }

    static void the_guide_names_every_command_of_the_menus() {
        Window window;
        window.trigger("guide");
        const QString guide = window.find<QTextBrowser>("Guide")->toPlainText();
        QStringList missing;
        for (const QAction* menu : window.menuBar()->actions()) {
            QList<QAction*> commands = menu->menu()->actions();
            for (const QAction* command : menu->menu()->actions()) {
                if (command->text() == "E&xport") commands << command->menu()->actions();
            }
            for (const QAction* command : commands) {
                if (!guide.contains(command->text().remove('&').remove(u'…'), Qt::CaseInsensitive))
                    missing << command->text();
            }
        }
        QCOMPARE(missing.join(", "), QString());
        QVERIFY(guide.contains("Model space\nThe features after scaling"));
    }

    static void folded_controls_open_where_they_apply() {
        Window window;
        const auto shows = [&](const char* name) { return window.find<QWidget>(name)->isVisible(); };
        QVERIFY(!shows("layer margins") && !shows("class-weight"));
        window.session().send(&ViewState::show_layer, Layer::margins, true);
        window.open_file(sample_path("penguins.csv"));
        QVERIFY(shows("layer margins") && shows("class-weight"));
    }

    static void the_charts_follow_a_change_of_theme() {
        Window window;
        window.click("section How training went");
        for (const bool dark : {true, false}) {
            apply_theme({dark});
            window.session().set_style({{dark}});
            window.settle();
            QCOMPARE(window.find<QWidget>("Weights chart")->grab().toImage().pixelColor(0, 0),
                     QApplication::palette().color(QPalette::Window));
        }
    }

    static void tab_reaches_every_control_and_comes_round_again() {
        Window window;
        window.session().send(&Document::edit_settings, "Edit", [](Settings& settings) { settings.k = 3; });
        for (const char* name : {"table", "play", "brush"}) window.trigger(name);
        for (const char* name : {"section More", "section Rare classes"}) window.click(name);
        window.views().take_focus();
        window.session().send(&Timeline::pause);
        window.settle();
        QSet<const QWidget*> reached;
        do {
            QVERIFY2(!reached.contains(window.focusWidget()),
                     window.focusWidget()->metaObject()->className());
            reached << window.focusWidget();
            QTest::keyClick(window.windowHandle(), Qt::Key_Tab);
        } while (window.focusWidget() != &window.views().map());
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            // The menus have what the toolbar has, and arrow keys move within a group of choices.
            const auto* button = qobject_cast<const QAbstractButton*>(widget);
            const bool other_way =
                qobject_cast<QToolBar*>(widget->parent()) ||
                (button && (button->autoExclusive() || button->group()) && !button->isChecked());
            if (is_control(widget) && widget->isEnabled() && !other_way)
                QVERIFY2(reached.contains(widget), qPrintable(name_of(widget)));
        }
    }

    static void keys_work_the_control_that_has_the_focus() {
        Window window;
        window.click("section More");
        window.find<QWidget>("layer graph")->setFocus();
        window.press(Qt::Key_Space);
        QVERIFY(window.view().layers.has(Layer::graph) && !window.frame().timeline.open);
        window.find<QWidget>("section Advanced")->setFocus();
        window.press(Qt::Key_Return);
        QVERIFY(window.find<QWidget>("passes")->isVisible());

        window.find<QRadioButton>("plml")->setFocus();
        window.press(Qt::Key_Up);
        QVERIFY(window.project().settings.method == Method::clustered);

        window.find<QWidget>("Anchors value")->setFocus();
        window.press(Qt::Key_A, Qt::ControlModifier);
        window.press(Qt::Key_5);
        window.press(Qt::Key_Return);
        QCOMPARE(window.project().settings.anchors, 5);
        window.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(window.project().settings.anchors, Settings{}.anchors);

        window.trigger("undo");
        window.trigger("lesson neighbours");
        const QString first_text = window.find<QLabel>("lesson text")->text();
        window.press(Qt::Key_Return);
        QVERIFY(window.find<QLabel>("lesson text")->text() != first_text);
    }

    static void the_map_shows_its_aim_only_to_the_keyboard() {
        Window window;
        const QImage calm = window.picture();
        window.press(Qt::Key_Tab);
        window.press(Qt::Key_Backtab, Qt::ShiftModifier);
        QVERIFY(differing_pixels(window.picture(), calm) > 500);
        window.click(&window.views().map(), {2, 2});
        QCOMPARE(differing_pixels(window.picture(), calm), 0);
    }

    static void the_table_copies_whole_rows() {
        Window window;
        window.open_file(sample_path("iris.csv"));
        window.press(Qt::Key_T, Qt::ControlModifier);
        window.change_view([](ViewState& view) { view.selection = {1, 3}; });
        window.press(Qt::Key_C, Qt::ControlModifier);
        const QStringList lines = QApplication::clipboard()->text().split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 3);
        QVERIFY(lines[0].endsWith("petal_width") && lines[2].endsWith("\t4.7\t3.2\t1.3\t0.2"));
    }

    static void no_two_commands_share_a_key() {
        const Window window;
        QSet<QKeySequence> shortcuts;
        for (const QAction* action : window.findChildren<QAction*>()) {
            for (const QKeySequence& key : action->shortcuts()) {
                QVERIFY2(!shortcuts.contains(key), qPrintable(action->text()));
                shortcuts << key;
            }
        }
        QList<QWidget*> menus{window.menuBar()};
        for (QMenu* menu : window.findChildren<QMenu*>()) menus << menu;
        for (const QWidget* menu : menus) {
            QSet<QKeySequence> letters;
            for (const QAction* action : menu->actions()) {
                const QKeySequence letter = QKeySequence::mnemonic(action->text());
                QVERIFY2(letter.isEmpty() || !letters.contains(letter), qPrintable(action->text()));
                letters << letter;
            }
        }
    }

    static void the_layout_is_remembered_and_can_be_reset() {
        const auto forget = qScopeGuard([] { QSettings().clear(); });
        const auto dock = [](const Window& window, const char* name) {
            return window.find<QDockWidget>(name);
        };
        Window first;
        const int usual_width = dock(first, "Settings")->width();
        first.remember_layout();
        first.resize(1200, 650);
        first.trigger("table");
        dock(first, "Results")->close();
        first.resizeDocks({dock(first, "Settings")}, {usual_width + 90}, Qt::Horizontal);
        // Presenting hides every panel, which is not the layout to come back to.
        first.teaching().presentation().turn(true);
        first.settle();
        QVERIFY(first.close());

        Window second;
        second.remember_layout();
        second.settle();
        QVERIFY(!second.isFullScreen() && second.size() == QSize(1200, 650));
        QVERIFY(dock(second, "Data Table")->isVisible() && !dock(second, "Results")->isVisible());
        QCOMPARE(dock(second, "Settings")->width(), usual_width + 90);
        second.trigger("reset layout");
        QVERIFY(!dock(second, "Data Table")->isVisible() && dock(second, "Results")->isVisible());
        QCOMPARE(dock(second, "Settings")->width(), usual_width);
    }
};

const bool window_test = registered<WindowTest>();

}  // namespace plml::test

#include "window_test.moc"
