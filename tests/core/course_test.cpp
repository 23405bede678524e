#include "core/live/live_training.h"
#include "core/live/snapshot.h"
#include "core/project/edits.h"
#include "core/scene/projection.h"
#include "core/teach/lesson.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

#include <QRegularExpression>

namespace plml::test {

class CourseTest : public QObject {
    Q_OBJECT

    using Scene = const ProjectFile&;

    static double score(Project project, Method method) {
        project.settings.method = method;
        return 100 * trained_snapshot(project).fit()->accuracy.value_or(0);
    }

    static double score_with(Scene scene, std::string_view setting, double value) {
        const Project project =
            with_settings(scene.project, with_value(scene.project.settings, setting_spec(setting), value));
        return score(project, project.settings.method);
    }

    static Probe probe(Scene scene) {
        const Snapshot snapshot = trained_snapshot(scene.project);
        return probe_at(snapshot.fit()->classifier,
                        probe_position(*snapshot.placed, scene.view).value_or(Vector()));
    }

    static int violated(const Project& project, int first_point, int last_point) {
        const TrainingResult training = train_project(project);
        int count = 0;
        for (int point = first_point; point <= last_point; ++point)
            count += triplets_of_point(training, point).value_or(PointTriplets()).violated_triplets();
        return count;
    }

    /// The phrases, other than scores, that state a number or a result, each with the check of it in its
    /// step's scene.
    static std::map<QString, std::function<bool(Scene)>> claims() {
        const auto has = [](std::string_view setting, double value) {
            return [=](Scene scene) { return setting_spec(setting).get(scene.project.settings) == value; };
        };
        constexpr int blue = 0;
        constexpr int orange = 1;
        return {
            {"2,000 **held-out** points",
             [](Scene scene) { return scored_rows(scene.project)->size() == 2000; }},
            {"its nearest point is blue", [](Scene scene) { return probe(scene).local.winner == blue; }},
            {"and its vote changes",
             [](Scene scene) {
                 return probe(scene).local.winner !=
                        probe({with_hand_ellipse(scene.project, 0, {20, 0.8, 0.25}), scene.view})
                            .local.winner;
             }},
            {"they thin out",
             [](Scene scene) {
                 return violated(scene.project, 0, 299) > 0 && violated(scene.project, 0, 299) < 300 * 9 / 2;
             }},
            {"about 0.12 apart",
             [](Scene scene) {
                 return shortfall({.accuracy = 85, .gain = 5, .own_points = 60}, scene.project,
                                  painted(scene.project, false, 2))
                     .empty();
             }},
            {"so the score falls",
             [](Scene scene) {
                 return score_with(scene, "k", 3) < score_with(scene, "k", 1) &&
                        score_with(scene, "k", 15) < score_with(scene, "k", 1);
             }},
            {"is the largest number",
             [](Scene scene) { return probe(scene).metric(1, 1) > probe(scene).metric(0, 0); }},
            {"With a circle, your metric is plain distance",
             [](Scene scene) {
                 return score(scene.project, Method::global) == score(scene.project, Method::euclidean);
             }},
            {"With 2 anchors", has("anchors", 2)},
            {"With 8 anchors", has("anchors", 8)},
            {"there are 20 anchors", has("anchors", 20)},
            {"With 20 anchors", has("anchors", 20)},
            {"With 200 anchors", has("anchors", 200)},
            {"With 8 targets", has("k1", 8)},
            {"With no locality at all", has("lambda1", 0)},
            {"with no smoothness", has("lambda2", 0)},
            {"finds an orange neighbour",
             [](Scene scene) {
                 return probe(scene).local.winner == orange && probe(scene).euclidean.winner == blue;
             }},
            {"add up to 1",
             [](Scene scene) {
                 return close_to(probe(scene).weights.sum(), 1, 1e-9) && probe(scene).weights.minCoeff() >= 0;
             }},
            {"0 far away",
             [](Scene scene) {
                 return train_project(scene.project).model.weights->col(scene.view.anchor).minCoeff() == 0;
             }},
            {"starts wholly on its nearest anchor",
             [](Scene scene) {
                 const Recording frames = record_training(scene.project);
                 return (*std::ranges::find(frames, Stage::weights, &TrainingResult::stage))
                            ->model.weights->rowwise()
                            .maxCoeff()
                            .minCoeff() == 1;
             }},
            {"200 anchors share 240 points",
             [](Scene scene) {
                 return train_project(scene.project).model.anchors.rows() == 200 &&
                        scene.project.data->size() == 240;
             }},
            {"fall again at the slider's far end",
             [](Scene scene) {
                 return score_with(scene, "lambda2", 1e4) < score_with(scene, "lambda2", 1) - 5;
             }},
            {"This point's impostors all lie outside",
             [](Scene scene) {
                 return violated(scene.project, scene.view.selection.at(0) - 1,
                                 scene.view.selection.at(0) - 1) == 0;
             }},
            {"It rises",
             [](Scene scene) {
                 Project dearer = scene.project;
                 dearer.settings.alpha1_factor *= 10;
                 return violated(dearer, 0, 239) > violated(scene.project, 0, 239);
             }},
            {"every metric shrinks to 0",
             [](Scene scene) { return !train_project(scene.project).model.has_metrics(); }},
            {"the scores stay together",
             [](Scene scene) {
                 return std::ranges::all_of(
                            std::array{2, 3, 4, 5},
                            [](int seed) {
                                return std::abs(score(example("moons", seed), Method::plml) -
                                                score(example("moons", seed), Method::euclidean)) < 1;
                            }) &&
                        scene.project.source.title == "moons";
             }},
            {"more voters would help a little",
             [](Scene scene) { return score_with(scene, "k", 9) > score_with(scene, "k", 1); }},
            {"64 pixels, so it is a point in a space of 64 dimensions",
             [](Scene scene) { return scene.project.data->dimensions() == 64; }},
            {"451 held-out digits", [](Scene scene) { return scored_rows(scene.project)->size() == 451; }},
        };
    }

    /// Removes all scores from the text.
    static QStringList take_untrue_scores(QString& text, const LessonStep& step) {
        const QRegularExpression scores(R"((\w+) scores (about )?([\d.]+)%)");
        QStringList untrue;
        for (const QRegularExpressionMatch& match : scores.globalMatch(text)) {
            const double found =
                score(step.scene.project,
                      static_cast<Method>(setting_spec("method").parse(match.captured(1).toStdString())));
            // "About" is for a score that depends on how the processor rounds.
            if (std::abs(found - match.captured(3).toDouble()) > (match.hasCaptured(2) ? 0.5 : 0.0499))
                untrue << match.captured() + ", but it is " + QString::number(found);
        }
        text.remove(scores);
        return untrue;
    }

    static QString all_text(const LessonStep& step) {
        std::string text = step.text + " " + step.action;
        const Question question = step.question.value_or(Question());
        text += " " + question.text;
        for (const Question::Choice& choice : question.choices)
            text += " " + choice.text + " " + choice.feedback;
        return QString::fromStdString(text);
    }

    /// Lanes as the sparse brush leaves them, or with `noise`, as many points of random classes.
    static Project painted(Project canvas, bool noise, int seed) {
        Random random = random_for(seed);
        for (int lane = 0; lane < 8; ++lane) {
            Matrix values(24, 2);
            for (auto point : values.rowwise())
                point << random.uniform(-1.4, 1.4),
                    noise ? random.uniform(-0.9, 0.9) : 0.12 * lane + 0.012 * random.normal();
            canvas = with_points_sprayed(canvas, values, lane % 2);
        }
        return canvas;
    }

    /// What a student can reach with the step's own controls.
    static std::vector<Project> attempts(const LessonStep& step, const Goal& goal) {
        const Project& given = step.scene.project;
        if (goal.own_points > 0) return {painted(given, false, 1)};
        if (given.settings.by_hand.replaces(Method::global))
            return {with_hand_ellipse(given, 0, {20, 0.8, 0.15})};
        std::vector<Project> projects;
        if (given.settings.by_hand.replaces(Method::clustered)) {
            for (const int left : {0, 1})
                projects.push_back(with_hand_ellipse(with_hand_ellipse(given, left, {0, 0.5, 0.15}), 1 - left,
                                                     {90, 0.5, 0.15}));
            return projects;
        }
        const SettingSpec& spec = setting_spec(step.controls.at(0));
        for (const double value : {1, 3, 6})
            projects.push_back(with_settings(given, with_value(given.settings, spec, value)));
        return projects;
    }

private slots:
    static void every_number_and_every_result_in_the_course_is_true() {
        const auto all_claims = claims();
        std::set<QString> checked;
        QStringList untrue;
        for (const LessonOutline& entry : course()) {
            for (const LessonStep& step : load_lesson(entry.name).steps) {
                require_sound_tasks(step);
                QString text = all_text(step);
                untrue << take_untrue_scores(text, step);
                for (const auto& [phrase, holds] : all_claims) {
                    if (!text.contains(phrase)) continue;
                    if (!holds(step.scene)) untrue << phrase;
                    checked.insert(phrase);
                    text.remove(phrase);
                }
                if (text.remove(QRegularExpression(R"(\$[^$]*\$)")).contains(QRegularExpression(R"(\d)")))
                    untrue << "An unchecked number in: " + text;
            }
        }
        QVERIFY2(untrue.empty(), qPrintable(untrue.join(" | ")));
        QCOMPARE(checked.size(), all_claims.size());
    }

    static void every_goal_can_be_reached_and_is_not_met_at_the_start() {
        int goals = 0;
        for (const LessonOutline& entry : course()) {
            for (const LessonStep& step : load_lesson(entry.name).steps) {
                if (!step.goal) continue;
                ++goals;
                const auto meets = [&, goal = *step.goal](const Project& attempt) {
                    return shortfall(goal, step.scene.project, attempt).empty();
                };
                QVERIFY2(!meets(step.scene.project), step.text.c_str());
                QVERIFY2(std::ranges::any_of(attempts(step, *step.goal), meets), step.text.c_str());
            }
        }
        QCOMPARE(goals, 8);
    }

    static void painted_noise_does_not_win_the_challenge() {
        const LessonStep step = load_lesson("limits").steps.back();
        for (int seed = 1; seed <= 20; ++seed) {
            const Project noise = painted(step.scene.project, true, seed);
            QCOMPARE(scored_rows(noise)->size(), 96);
            QVERIFY(shortfall(step.goal.value_or(Goal()), step.scene.project, noise)
                        .starts_with("The accuracy is"));
        }
    }

    static void no_term_is_used_before_the_step_that_explains_it() {
        QString so_far;
        for (const LessonOutline& entry : course()) {
            for (const LessonStep& step : load_lesson(entry.name).steps) {
                const QString text = all_text(step).toLower();
                for (const QString term :
                     {"probe",      "held-out",  "euclidean", "metric",  "lenient",
                      "global",     "lda",       "nca",       "lmnn",    "margin",
                      "anchor",     "clustered", "plml",      "weight",  "locality",
                      "smoothness", "target",    "impostor",  "triplet", "regularisation",
                      "seed",       "embedding"}) {
                    const QRegularExpression use("\\b" + term);
                    if (text.contains(use) && !so_far.contains(use))
                        QVERIFY2(text.contains("**" + term), qPrintable(term));
                }
                so_far += " " + text;
            }
        }
    }
};

const bool course_test = registered<CourseTest>();

}  // namespace plml::test

#include "course_test.moc"
