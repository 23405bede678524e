#include "core/inspect/probe.h"
#include "core/scene/overlay.h"
#include "core/teach/lesson.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"
#include "tests/support/window.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QSignalSpy>

namespace plml::test {

class LessonsTest : public QObject {
    Q_OBJECT

    static QString label(const Window& window, const QString& name) {
        return window.find<QLabel>(name)->text();
    }

private slots:
    static void next_leads_through_the_whole_course_and_never_moves() {
        Window window;
        window.trigger("lesson neighbours");
        const auto* next = window.find<QPushButton>("lesson next");
        const QPoint place = next->mapTo(&window, QPoint());
        std::size_t steps = 0;
        for (; next->isVisible(); ++steps) {
            QVERIFY(window.frame().shown->fit() || window.project().data->size() == 0);
            QCOMPARE(next->mapTo(&window, QPoint()), place);
            window.click("lesson next");
        }
        for (const LessonOutline& entry : course()) steps -= load_lesson(entry.name).steps.size();
        QCOMPARE(steps, 0);
        QVERIFY(window.find<QDockWidget>("Settings")->isVisible());
    }

    static void space_plays_and_does_not_skip_the_step() {
        Window window;
        window.session().send(&LessonPlayer::start, load_lesson("anchors"), 1);
        window.settle();
        const QString text = label(window, "lesson text");
        QTest::keyClick(window.windowHandle(), Qt::Key_Space);
        QVERIFY(window.frame().timeline.playing);
        Window::wait_until([&] { return !window.frame().timeline.playing; });
        window.settle();
        QVERIFY(window.fit()->training->stage == Stage::anchors);
        QCOMPARE(label(window, "lesson text"), text);
    }

    static void dragging_the_handles_reaches_the_goal_and_the_learner_takes_over() {
        Window window;
        window.session().send(&LessonPlayer::start, load_lesson("metric"), 2);
        window.settle();
        QVERIFY(label(window, "goal").contains("Not yet"));
        const Vector centre = window.fit()->model().anchors;
        const QString numbers = label(window, "distance");
        window.stroke(window.on_map(centre + Vector{{0.4, 0}}),
                      window.on_map(centre + Vector{{0.94, 0.342}}));
        window.stroke(window.on_map(hand_handles(window.fit()->model(), 0).row(1)),
                      window.on_map(centre + Vector{{-0.0513, 0.141}}));
        QVERIFY(close_to(window.project().settings.by_hand.at(0).angle, 20, 0.01));
        QVERIFY(label(window, "goal").contains("Reached") && label(window, "distance") != numbers);

        const Project by_hand = window.project();
        window.command("learner")->trigger();
        Window::wait_until([&] { return window.project().settings.by_hand.ellipses.empty(); });
        window.settle();
        const std::vector<Pane> panes = window.frame().panes;
        QVERIFY(panes.at(0).title.starts_with("Pinned: By hand") &&
                panes.at(1).title.starts_with("Now: Global  99.95%"));
        window.trigger("undo");
        QVERIFY(window.project() == by_hand);
        window.trigger("redo");
        window.trigger("back to hand");
        QVERIFY(window.project() == by_hand && window.frame().panes.size() == 1);
    }

    static void tab_reaches_every_answer_without_giving_one() {
        Window window;
        window.session().send(&LessonPlayer::start, load_lesson("smoothness"), 3);
        window.settle();
        window.find<QWidget>("choice 1")->setFocus();
        window.press(Qt::Key_Tab);
        QCOMPARE(window.focusWidget()->objectName(), "choice 2");
        QVERIFY(label(window, "feedback").isEmpty());
        window.press(Qt::Key_Space);
        QVERIFY(label(window, "feedback").contains("Not quite"));
    }

    static void a_students_answers_are_saved_and_graded() {
        const Sandbox sandbox;
        Window window;
        window.session().send(&LessonPlayer::start, load_lesson("smoothness"), 3);
        window.settle();
        window.click("choice 2");
        QVERIFY(label(window, "feedback").contains("Not quite"));
        window.click("choice 1");
        QVERIFY(label(window, "feedback").contains("first answer"));
        window.session().send(&Document::edit_settings, "Smooth",
                              [](Settings& settings) { settings.lambda2 = 1; });
        window.settle();
        window.answer_next(QMessageBox::Cancel);
        QVERIFY(!window.close() && window.questions == 1);
        window.session().send(&LessonPlayer::save_answers, to_path(sandbox.path("own.answers")), "Student");
        QVERIFY(sandbox.run("plml grade . smoothness").out.endsWith("Student,own.answers,1,3,,1,0,\n"));
    }

    static void the_editor_sets_goals_and_questions_and_keeps_a_pinned_comparison() {
        Window window;
        window.trigger("pin");
        window.session().send(&Document::edit_settings, "Fewer",
                              [](Settings& settings) { settings.anchors = 3; });
        window.settle();
        window.trigger("make lesson");
        window.click("Add This Scene");
        window.find<QDoubleSpinBox>("Goal accuracy")->setValue(95);
        for (const char* field : {"Question", "Answer 1", "Answer 3"})
            QTest::keyClicks(window.find<QLineEdit>(field), field);
        window.find<QCheckBox>("Answer 3 is right")->click();
        const Lesson lesson = decode_lesson(encode_lesson(window.findChild<LessonEditor*>()->lesson()));
        QVERIFY(lesson.steps[0].question == Question("Question", {{"Answer 1"}, {"Answer 3", "", true}}));
        window.trigger("example rings");
        window.click("Replace Scene");
        const LessonStep& replaced = window.findChild<LessonEditor*>()->lesson().steps[0];
        QVERIFY(replaced.scene.project.source.title == "rings" &&
                replaced.question == lesson.steps[0].question);
        window.session().send(&LessonPlayer::start, lesson, 0);
        window.settle();
        QVERIFY(label(window, "goal").contains("Reach 95% accuracy."));
        QVERIFY(window.frame().panes.size() == 2 && window.frame().pinned->project.settings.anchors == 20);
    }

    static void a_typed_value_does_not_swallow_the_windows_shortcuts() {
        Window window;
        for (const bool entered : {true, false}) {
            window.activateWindow();
            QVERIFY(QTest::qWaitForWindowActive(&window));
            auto* field = window.find<QLineEdit>("Anchors value");
            field->setFocus();
            field->selectAll();
            window.press(entered ? Qt::Key_5 : Qt::Key_7);
            if (entered) window.press(Qt::Key_Return);
            const QSignalSpy exported(window.command("export figure"), &QAction::triggered);
            QTimer closer;
            connect(&closer, &QTimer::timeout, &closer, [] {
                if (QWidget* dialog = QApplication::activeModalWidget()) dialog->close();
            });
            closer.start(20);
            window.press(Qt::Key_E, Qt::ControlModifier);
            QVERIFY(exported.size() == 1 && window.project().settings.anchors == (entered ? 5 : 7));
        }
    }

    static void presenting_gives_the_data_most_of_the_screen_and_keeps_the_controls() {
        Window window;
        window.session().send(&LessonPlayer::start, load_lesson("anchors"), 2);
        window.press(Qt::Key_F5);
        window.resize(window.screen()->size());
        window.settle();
        QVERIFY(window.map_geometry().height() > 0.7 * window.height() &&
                window.map_geometry().width() > 0.6 * window.width());
        QVERIFY(label(window, "presented vote").contains("PLML vote"));
        window.click("present clustered");
        QVERIFY(window.project().settings.method == Method::clustered);
    }

    static void a_step_asks_before_it_drops_pinned_anchors() {
        Window window;
        window.open_file(data_path("inputs/clean.csv"));
        const Lesson lesson{"Own", {2, {.text = "Look", .scene = window.session().to_save()}}};
        window.session().send(&LessonPlayer::start, lesson, 0);
        Project pinned = window.project();
        pinned.pinned_anchors = pinned.data->values.topRows(1);
        window.session().edit("Pin", [&](const Project&) { return pinned; });
        window.answer_next(QMessageBox::Cancel);
        window.click("lesson next");
        QVERIFY(window.questions == 1 && window.project() == pinned);
    }

    static void a_teachers_lesson_is_one_file_and_presents_with_the_arrow_keys() {
        const Sandbox sandbox;
        Window window;
        window.trigger("make lesson");
        for (const char* name : {"example iris", "example rings"}) {
            window.trigger(name);
            window.click("Add This Scene");
            QTest::keyClicks(window.find<QPlainTextEdit>("caption"), QString("<b>") + name);
        }
        auto* editor = window.findChild<LessonEditor*>();
        write_file(sandbox.path("own.lesson").toStdString(), encode_lesson(editor->lesson()));
        editor->close();
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        window.open_file(sandbox.path("own.lesson").toStdString());
        QCOMPARE(window.project().data->size(), 150);
        window.press(Qt::Key_F5);
        QVERIFY(!window.menuBar()->isVisible() && window.session().style().magnification > 1.4);
        window.press(Qt::Key_Right);
        QCOMPARE(window.find<QLabel>("lesson text")->text(), "<p>&lt;b&gt;example rings</p>");
        QVERIFY(window.shows_cold_model());
        window.press(Qt::Key_Escape);
        QVERIFY(window.menuBar()->isVisible() && window.session().style().magnification == 1);
    }
};

const bool lessons_test = registered<LessonsTest>();

}  // namespace plml::test

#include "lessons_test.moc"
