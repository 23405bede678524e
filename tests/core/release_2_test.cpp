// Files that release 2 saved. Its project format is tested in identity_test.cpp.
#include "core/storage/files.h"
#include "core/teach/grading.h"
#include "core/teach/lesson.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

namespace plml::test {

class Release2Test : public QObject {
    Q_OBJECT

private slots:
    static void a_lesson_of_format_2_opens_whole() {
        const Lesson lesson = load_lesson(data_path("version-2.lesson"));
        QVERIFY(lesson.title == "Rings <&>" && lesson.hides_settings && lesson.steps.size() == 2);

        const LessonStep& quiz = lesson.steps[0];
        QCOMPARE(quiz.text, "Look at **both** rings, where $d^2 \\le 1$.");
        QVERIFY(quiz.action == "Add anchors." && quiz.tool == "probe" && quiz.timeline == Stage::metrics);
        QCOMPARE(quiz.controls, (std::vector<std::string>{"anchors", "k"}));
        QVERIFY(quiz.question == (Question{"Which?", {{"This", "No."}, {"That", "Yes.", true}}}));
        const Goal limits = quiz.goal.value_or(Goal());
        QVERIFY(limits.accuracy == 80 && limits.setting == "anchors" && limits.allowed.low == 3 &&
                limits.allowed.high == 6);

        ViewState view{
            .ellipse_size = EllipseSize::unit, .cutaway = Cutaway::corner, .surface_opacity = 0.25};
        view.toggle_method(Method::lmnn);
        QVERIFY(quiz.scene.view == view);
        QVERIFY(quiz.scene.project.data->size() == 400 && quiz.scene.project.settings.anchors == 2);

        const LessonStep& by_hand = lesson.steps[1];
        const Goal painted = by_hand.goal.value_or(Goal());
        QVERIFY(painted.gain == 5 && painted.own_points == 10);
        QVERIFY(by_hand.scene.project.settings.by_hand.at(0) == (HandEllipse{30, 0.8, 0.2}));
    }

    static void answers_of_format_1_open_whole_and_still_meet_their_goal() {
        const AnswerSheet sheet = decode_answers(read_file(data_path("version-1.answers")));
        const StepAnswer& answer = sheet.answers.at({"Rings <&>", 0});
        QVERIFY(sheet.student == "Student 1" && sheet.answers.size() == 1 && answer.choice == 1);

        const LessonStep quiz = load_lesson(data_path("version-2.lesson")).steps.at(0);
        const Project& given = quiz.scene.project;
        const Goal goal = quiz.goal.value_or(Goal());
        const std::string lacking = shortfall(goal, given, answer.solution.value_or(given));
        QVERIFY2(lacking.empty(), lacking.c_str());
        QVERIFY(!shortfall(goal, given, given).empty());
    }
};

const bool release_2_test = registered<Release2Test>();

}  // namespace plml::test

#include "release_2_test.moc"
