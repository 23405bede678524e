#include "core/evaluate/cross_validator.h"
#include "core/project/edits.h"
#include "core/storage/files.h"
#include "core/storage/project_file.h"
#include "core/storage/project_json.h"
#include "core/teach/caption.h"
#include "core/teach/grading.h"
#include "core/teach/lesson.h"
#include "tests/support/fixtures.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"

namespace plml::test {

class TeachingTest : public QObject {
    Q_OBJECT

    static Lesson quiz() {
        LessonStep step{.text = "Look", .scene = {example("rings")}, .controls = {"anchors", "k"}};
        step.scene.project.settings.anchors = 2;
        step.goal = {.accuracy = 96, .setting = "anchors", .allowed = {0, 6}};
        step.question = {"Which?", {{"This", "No."}, {"That", "Yes.", true}}};
        return {"Quiz", {step}, true};
    }

private slots:
    static void a_hand_ellipse_is_where_the_squared_distance_is_1() {
        Random random = random_for(1);
        for (int round = 0; round < 200; ++round) {
            const HandEllipse ellipse{random.uniform(-180, 180), std::exp(random.normal()),
                                      std::exp(random.normal())};
            const double turn = random.uniform(0, 7);
            const Vector on_it =
                std::cos(turn) * ellipse.axes().row(0) + std::sin(turn) * ellipse.axes().row(1);
            QVERIFY(close_to(on_it.lazyProduct(ellipse.metric()).dot(on_it), 1, 1e-9));
            QVERIFY(ellipse_of(7 * ellipse.metric(), ellipse).metric().isApprox(ellipse.metric(), 1e-6));
            const Vector end = normal_matrix(1, 2, random);
            QVERIFY(close_to(std::abs(ellipse.pulled(round % 2, end).axes().row(round % 2).dot(end)),
                             end.squaredNorm(), 1e-9));
        }
    }

    static void hand_metrics_classify_as_brute_force_does_and_are_saved() {
        Project project = with_hand_metric(example("lanes"), Method::clustered, 0.3);
        project = with_hand_ellipse(with_hand_ellipse(project, 0, {30, 1, 0.1}), 2, {100, 0.2, 0.7});
        const Snapshot snapshot = trained_snapshot(project);
        const Model& model = snapshot.fit()->model();
        const Matrix& points = model.training_set->points();
        for (Index row = 0; row < 200; ++row) {
            const Vector query = snapshot.placed->points.row(snapshot.placed->training_rows + row);
            Index anchor = 0;
            Index nearest = 0;
            (model.anchors.rowwise() - query).rowwise().squaredNorm().minCoeff(&anchor);
            const Matrix steps = points.rowwise() - query;
            steps.lazyProduct(project.settings.by_hand.at(anchor).metric())
                .cwiseProduct(steps)
                .rowwise()
                .sum()
                .minCoeff(&nearest);
            QCOMPARE(snapshot.fit()->predicted[row], model.training_set->labels()[nearest]);
        }
        const ProjectFile again =
            project_from_base64(project_as_base64({project, {}, snapshot.fit()->training}));
        QVERIFY(again.project.settings == project.settings && again.training->model.is_by_hand());
        QVERIFY(refusal_of([] {
                    Settings settings;
                    from_json(parse_json(R"({"by_hand": {"ellipses": [[0, 0, 1]]}})"), settings);
                }).contains("ellipse"));
    }

    static void captions_take_markdown_and_formulas() {
        QCOMPARE(caption_html("**a** *b* `c`\n\n- $d^2 \\le \\lambda_{12}$"),
                 "<p><b>a</b> <i>b</i> "
                 "<code>c</code></p><ul><li><i>d</i><sup>2</sup>&nbsp;≤ λ<sub>12</sub></li></ul>");
        QCOMPARE(caption_html("$\\mathbf{x}_i\\in\\frac{1}{n+\\frac12}$"),
                 "<p><b>x</b><sub><i>i</i></sub>∈1∕(<i>n</i>+1∕2)</p>");
        QVERIFY(caption_html("$" + std::string(100'000, '{') + "$").starts_with("<p>"));
        QCOMPARE(caption_html("[a](javascript:b) ![c](file:///d) <img src=e> $<f$"),
                 "<p>a c &lt;img src=e&gt; &lt;<i>f</i></p>");
    }

    static void any_caption_gives_only_plain_tags_and_any_text_can_be_kept_as_it_is() {
        const QStringList pieces{"*", "_",  "`",  "$", "<", ">", "&amp;", "[",      "](", ")",  "!",   "#",
                                 "-", "1.", "\\", "^", "{", "}", "a",     "script", " ",  "\"", "~~~", "="};
        Random random = random_for(2);
        for (int round = 0; round < 3000; ++round) {
            QString text;
            for (int i = random.below(12); i >= 0; --i) text += pieces[random.below(pieces.size())];
            text = text.trimmed();
            QString html = QString::fromStdString(caption_html(text.toStdString()));
            QVERIFY2(
                !html.remove(QRegularExpression("</?(p|b|i|code|ul|ol|li|h4|sub|sup|br)>")).contains('<'),
                qPrintable(text));
            if (!text.isEmpty())
                QCOMPARE(QString::fromStdString(caption_html(as_caption(text.toStdString()))),
                         "<p>" + text.toHtmlEscaped() + "</p>");
        }
    }

    static void goals_and_questions_come_back_whole() {
        const Lesson again = decode_lesson(encode_lesson(quiz()));
        QCOMPARE(encode_lesson(again), encode_lesson(quiz()));
        QVERIFY(again.hides_settings && again.steps[0].question == quiz().steps[0].question &&
                again.steps[0].controls.size() == 2);
        QCOMPARE(goal_text(again.steps[0].goal.value_or(Goal())),
                 "Reach 96% accuracy, with Anchors at most 6.");
    }

    static void another_method_meets_a_goal_only_if_the_lesson_allows_it() {
        const Project given = example("lanes");
        Project switched = given;
        switched.settings.method = Method::clustered;
        QCOMPARE(shortfall({.accuracy = 60}, given, switched), "The goal is for PLML.");
        QCOMPARE(shortfall({.accuracy = 60, .any_method = true}, given, switched), "");
        // Up to format 2, every goal allowed it.
        for (const int version : {2, 3}) {
            const Lesson lesson = decode_lesson(fmt::format(
                R"({{"plml_lesson": {}, "title": "", "steps": [{{"text": "", "goal": {{"accuracy": 9}}}}]}})",
                version));
            QCOMPARE(decode_lesson(encode_lesson(lesson)).steps[0].goal.value_or(Goal()).any_method,
                     version == 2);
        }
    }

    static void grading_allows_for_rounding_and_no_more() {
        const Project project = example("moons");
        const double accuracy = 100 * trained_snapshot(project).fit()->accuracy.value_or(0);
        QVERIFY(!shortfall({.accuracy = accuracy + 0.05}, project, project).empty());
        QVERIFY(shortfall({.accuracy = accuracy + 0.5}, project, project, grading_slack).empty());
        QVERIFY(!shortfall({.accuracy = accuracy + 0.55}, project, project, grading_slack).empty());
    }

    static void every_file_that_is_handed_in_gets_its_result_or_its_cause() {
        const Sandbox sandbox;
        const Path folder = sandbox.path("").toStdString();
        Project solved = example("rings");
        solved.settings.anchors = 6;
        const AnswerSheet sheet{"Ada", {{{"Quiz", 0}, {1, solved}}}};
        for (const char* name : {"a.answers.json", "b.answers (1)", "c-M\xfcller.txt"})
            write_file(folder / name, encode_answers(sheet));
        Json damaged = parse_json(encode_answers(sheet));
        damaged["answers"].insert(damaged["answers"].begin(),
                                  Json{{"lesson", "Quiz"}, {"step", 1}, {"project", "AAAA"}});
        write_file(folder / "d.answers", json_text(damaged));
        solved.settings.tol = 1e-15;
        solved.settings.max_iterations = 1'000'000;
        solved.settings.passes = 10;
        write_file(folder / "e.answers", encode_answers({"Slow", {{{"Quiz", 0}, {0, solved}}}}));
        write_file(folder / "f.png", "\x89PNG");
        std::filesystem::create_directory_symlink(folder, folder / "g");

        const Grades grades = grade_folder(folder, {quiz()}, {.least_seconds = 2});
        const QStringList lines = QString::fromStdString(grades.csv).split('\n');
        QCOMPARE(lines.mid(1, 3), QStringList({"Ada,a.answers.json,2,2,1,1,", "Ada,b.answers (1),2,2,1,1,",
                                               "Ada,c-Müller.txt,2,2,1,1,"}));
        QVERIFY(lines[4].startsWith("Ada,d.answers,2,2,1,1,\"Entry 1 is damaged"));
        QVERIFY2(lines[5].startsWith("Slow,e.answers,0,2,,0,") && lines[5].contains("trains for over"),
                 qPrintable(lines[5]));
        QVERIFY(lines[6].contains("not a file of answers") && lines[7].contains("not a plain file"));
        QCOMPARE(grades.summary,
                 "Quiz: goal 1: 4 right, 0 wrong, 1 without a result.\nQuiz: question 1: 4 right, 1 wrong, 0 "
                 "without a result. The commonest wrong answer is number 1.\n");
    }

    static void grading_trains_each_solution_again() {
        const Sandbox sandbox;
        write_file(sandbox.path("quiz.lesson").toStdString(), encode_lesson(quiz()));
        const auto hand_in = [&](const std::string& file, const std::string& student, int choice, int anchors,
                                 int seed) {
            Project project = example("rings", seed);
            project.settings.anchors = anchors;
            write_file(sandbox.path(QString::fromStdString(file)).toStdString(),
                       encode_answers({student, {{{"Quiz", 0}, {choice, project}}}}));
        };
        hand_in("a.answers", "Right, twice", 1, 6, 1);
        hand_in("b.answers", "=too many", 0, 20, 1);
        hand_in("c.answers", "other data", 7, 6, 2);
        hand_in("d.answers", "too few", 1, 2, 1);
        const Outcome outcome = sandbox.run("echo '{' > e.answers; plml grade . quiz.lesson");
        QCOMPARE(outcome.out,
                 "student,file,points,out_of,Quiz: goal 1,Quiz: question 1,problem\n"
                 "\"Right, twice\",a.answers,2,2,1,1,\n\"'=too many\",b.answers,0,2,0,0,\nother "
                 "data,c.answers,0,2,0,0,\ntoo few,d.answers,1,2,0,1,\n"
                 ",e.answers,0,2,,,\"This is not a file of answers, or it is damaged.\"\n");
        QVERIFY(outcome.code == 0 && outcome.errors.contains("e.answers"));
        QVERIFY(sandbox.run("plml grade .").errors.contains("was not graded"));
        QCOMPARE(sandbox.run("cp a.answers a.txt; plml grade . quiz.lesson --out a.txt").code, 2);
        QCOMPARE(sandbox.run("mkdir empty; plml grade empty").code, 2);
        QCOMPARE(sandbox.run("plml grade . quiz.lesson --out quiz.lesson").code, 2);
    }
};

const bool teaching_test = registered<TeachingTest>();

}  // namespace plml::test

#include "teaching_test.moc"
