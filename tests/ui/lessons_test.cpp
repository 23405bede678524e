#include "core/inspect/probe.h"
#include "tests/support/programs.h"
#include "tests/support/registry.h"
#include "tests/support/window.h"

#include <QMenuBar>

namespace plml::test {

class LessonsTest : public QObject {
    Q_OBJECT

    /// Phrases from the lessons, each with the check that makes it true in its step's scene.
    static std::map<QString, std::function<bool()>> claims(Window& window) {
        using enum Method;
        const auto score = [&](Method method) {
            return 100 * window.workspace().shown()->fit(method)->accuracy.value_or(0);
        };
        const auto scores = [score](Method method, double percent) {
            return [=] { return close_to(score(method), percent, 0.6 / percent); };
        };
        const auto probe = [&] {
            return probe_at(
                window.fit()->classifier,
                probe_position(*window.workspace().shown()->placed, window.view()).value_or(Vector()));
        };
        const auto violated = [&] {
            const PointTriplets found = triplets_of_row(*window.fit(), *window.workspace().shown()->placed,
                                                        window.view().selection.at(0) - 1)
                                            .value_or(PointTriplets());
            return found.targets.size() * found.impostors.size() == 9 ? found.violated_triplets() : -1;
        };
        const auto settings = [&] { return window.project().settings; };
        constexpr int blue = 0;
        constexpr int orange = 1;
        return {
            {"its nearest point is blue", [=] { return probe().euclidean.winner == blue; }},
            {"plain distance scores 93%", scores(euclidean, 93)},
            {"With 3,000 points instead of 300",
             [&] { return window.project().data->size() == 3000 && usual_example("lanes").points == 300; }},
            {"plain distance scores 100%", scores(euclidean, 100)},
            {"one learned metric scores 100%", scores(global, 100)},
            {"plain distance scores 89%", scores(euclidean, 89)},
            {"It scores 85%, which is worse than learning nothing",
             [=] { return scores(global, 85)() && score(global) < score(euclidean); }},
            {"It scores 100% on the same points", scores(plml, 100)},
            {"finds an orange neighbour",
             [=] { return probe().local.winner == orange && probe().euclidean.winner == blue; }},
            {"the 20 anchors", [&] { return window.fit()->model().anchors.rows() == 20; }},
            {"all its weight on its nearest anchor",
             [&] { return window.fit()->model().weights->rowwise().maxCoeff().minCoeff() == 1; }},
            {"0 far away",
             [&] { return window.fit()->model().weights->col(window.view().anchor).minCoeff() == 0; }},
            {"add up to 1", [=] { return close_to(probe().weights.sum(), 1, 1e-9); }},
            {"With 4 anchors", [=] { return settings().anchors == 4; }},
            {"PLML scores 93%", scores(plml, 93)},
            {"With 20 it scores 98%",
             [] {
                 return close_to(trained_snapshot(example("rings")).fit()->accuracy.value_or(0), 0.98, 0.006);
             }},
            {"all 9 triplets keep it", [=] { return violated() == 0; }},
            {"violates 3 of the 9 triplets", [=] { return violated() == 3; }},
            {"every place measures with a circle", [&] { return !window.fit()->model().has_metrics(); }},
            {"With 8 targets", [=] { return settings().k1 == 8; }},
            {"every metric shrinks to 0", [&] { return !window.fit()->model().has_metrics(); }},
            {"200 anchors share 240 points",
             [&] {
                 return window.fit()->model().anchors.rows() == 200 && window.project().data->size() == 240;
             }},
            {"PLML scores 96%", scores(plml, 96)},
            {"rises to 99%", scores(plml, 99)},
            {"and scores 88%", scores(plml, 88)},
            {"All four methods score 96%",
             [=] {
                 return std::ranges::all_of(usual_methods(),
                                            [=](Method method) { return scores(method, 96)(); });
             }},
            {"with 15 voters, plain distance scores 97%",
             [=] { return settings().k == 15 && scores(euclidean, 97)(); }},
            {"PLML scores 100%, and plain distance 85%",
             [=] { return scores(plml, 100)() && scores(euclidean, 85)(); }},
            {"PLML scores 98%, and both plain distance and one global metric 80%",
             [=] { return scores(plml, 98)() && scores(euclidean, 80)() && scores(global, 80)(); }},
        };
    }

    static QString scores_text(Window& window) {
        QString text = ", with scores of";
        for (const Method method : usual_methods()) {
            if (const auto fit = window.workspace().shown()->fit(method))
                text += " " + QString::number(fit->accuracy.value_or(0));
        }
        return text;
    }

private slots:
    static void every_step_runs_and_every_number_in_its_text_is_true() {
        Window window;
        const auto all_claims = claims(window);
        std::set<QString> checked;
        QStringList untrue;
        QCOMPARE(own_lessons().size(), 7);
        window.trigger("lesson 1");
        while (window.find<QLabel>("lesson text")->isVisible()) {
            QString text = window.find<QLabel>("lesson text")->text();
            for (const auto& [phrase, holds] : all_claims) {
                if (!text.contains(phrase)) continue;
                if (!holds()) untrue << phrase + scores_text(window);
                checked.insert(phrase);
                text.remove(phrase);
            }
            QVERIFY2(!text.contains(QRegularExpression("\\d")),
                     qPrintable("An unchecked number in: " + text));
            window.click("lesson next");
        }
        QVERIFY2(untrue.empty(), qPrintable(untrue.join('\n')));
        QCOMPARE(checked.size(), all_claims.size());
    }

    static void a_step_asks_before_it_drops_pinned_anchors() {
        Window window;
        window.open_file(data_path("inputs/clean.csv"));
        const Lesson lesson{"Own", {2, {.text = "Look", .scene = window.workspace().to_save()}}};
        window.teaching().start(lesson);
        Project pinned = window.project();
        pinned.pinned_anchors = pinned.data->values.topRows(1);
        window.document().edit("Pin", [&](const Project&) { return pinned; });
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
        QVERIFY(!window.menuBar()->isVisible() && window.workspace().look().magnification > 1.4);
        window.press(Qt::Key_Right);
        QCOMPARE(window.find<QLabel>("lesson text")->text(), "<b>example rings");
        QVERIFY(window.shows_cold_model());
        window.press(Qt::Key_Escape);
        QVERIFY(window.menuBar()->isVisible() && window.workspace().look().magnification == 1);
    }
};

const bool lessons_test = registered<LessonsTest>();

}  // namespace plml::test

#include "lessons_test.moc"
