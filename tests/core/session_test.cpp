#include "core/session/session.h"

#include "core/interact/picking.h"
#include "core/project/edits.h"
#include "core/storage/files.h"
#include "core/teach/lesson.h"
#include "tests/support/fixtures.h"
#include "tests/support/registry.h"

#include <QTemporaryDir>

namespace plml::test {

/// A session that works on the caller's thread, and so does the same each time.
struct Driven {
    explicit Driven(const Project& project = example("lanes")) {
        session.send(&Files::open, {project, first_view(project)});
        session.finish_work();
    }

    void set_k(int k) {
        session.send(&Document::edit_settings, "k", [k](Settings& settings) { settings.k = k; });
    }
    void load(const Path& path) {
        session.send(&Files::load, {.path = path}, {});
        session.finish_work();
    }
    Index rows() const { return frame.project.data->size(); }

    Executor executor{Executor::Threads::callers};
    Session session{executor};
    const Frame& frame = session.frame();
};

class SessionTest : public QObject {
    Q_OBJECT

private slots:
    static void a_frame_that_is_kept_does_not_change() {
        Driven own;
        const Frame before = own.frame;
        own.set_k(5);
        QVERIFY(!own.frame.trained && before.trained && before.project.settings.k == 1);
        QVERIFY(changes_between(before, own.frame) & changed::project);
        QVERIFY(!(changes_between(before, own.frame) & changed::view));
    }

    static void a_listener_may_send_commands_and_hears_of_them_afterwards() {
        Driven own;
        int depth = 0;
        std::vector<int> seen;
        own.session.on_frame = [&](unsigned parts) {
            QCOMPARE(++depth, 1);
            if (parts & changed::project) seen.push_back(own.frame.project.settings.k);
            if (own.frame.project.settings.k == 3) own.set_k(4);
            --depth;
        };
        own.set_k(3);
        QCOMPARE(seen, std::vector({3, 4}));
    }

    static void a_gesture_is_one_step_and_ends_with_its_token() {
        Driven own;
        {
            const Token gesture = own.session.begin_gesture();
            for (const int k : {3, 5, 1}) own.set_k(k);
            QVERIFY(own.frame.in_gesture && own.frame.undo_step.empty() && !own.frame.modified);
            for (const int k : {6, 7}) own.set_k(k);
        }
        QVERIFY(!own.frame.in_gesture && own.frame.modified);
        own.session.send(&Document::undo);
        QVERIFY(own.frame.project.settings.k == 1 && own.frame.undo_step.empty());
    }

    static void an_old_token_does_not_end_a_newer_gesture() {
        Driven own;
        Token first = own.session.begin_gesture();
        const Token second = own.session.begin_gesture();
        first.reset();
        QVERIFY(own.frame.in_gesture);
    }

    static void an_edit_that_runs_out_of_memory_loses_nothing() {
        Driven own;
        own.session.edit("Delete", without_rows, Rows{0});
        const Project before = own.frame.project;
        own.session.edit("Too much", [](const Project&) -> Project { throw std::bad_alloc(); });
        QVERIFY(own.frame.project == before && own.frame.notice->is_error());
        QCOMPARE(own.frame.notice->message.options, std::vector<std::string>{"pca"});
        own.session.send(&Document::undo);
        QVERIFY(own.rows() == 300 && !own.frame.modified);
    }

    static void a_load_waits_for_a_hold_and_yields_to_a_later_choice() {
        Driven own;
        Token dialog = own.session.hold();
        own.load(sample_path("iris.csv"));
        QCOMPARE(own.rows(), 300);
        dialog.reset();
        QVERIFY(own.rows() == 150 && own.frame.notice->cause == Notice::Cause::table_read);
        own.session.send(&Files::load, {.path = sample_path("wine.csv")}, {});
        own.session.send(&LessonPlayer::start, load_lesson("neighbours"), 0);
        own.session.finish_work();
        QVERIFY(own.frame.project.source.example && own.frame.lesson.lesson);
    }

    static void unsaved_work_stays_until_it_is_saved_or_given_up() {
        const QTemporaryDir folder;
        const Path saved = Path(folder.path().toStdString()) / u8"работа é.plml";
        Driven own;
        own.session.edit("Delete", without_rows, Rows{0});
        own.load(sample_path("iris.csv"));
        QVERIFY(own.frame.asks_to_save && own.rows() == 299);
        own.session.save(saved / "no such folder");
        own.session.finish_work();
        QVERIFY(own.frame.asks_to_save && own.frame.notice->is_error() && own.rows() == 299);
        own.session.save(saved);
        own.session.finish_work();
        QVERIFY(!own.frame.asks_to_save && own.rows() == 150);

        own.set_k(9);
        own.load(saved);
        own.session.send(&Files::stay);
        QVERIFY(!own.frame.asks_to_save && own.rows() == 150);
        own.load(saved);
        own.session.send(&Files::proceed);
        QVERIFY(own.rows() == 299 && own.frame.path == saved);
    }

    static void an_edit_during_a_save_is_not_taken_for_saved() {
        const QTemporaryDir folder;
        Driven own;
        own.set_k(3);
        own.session.save(folder.filePath("p.plml").toStdString());
        own.session.send(&Document::undo);
        own.session.finish_work();
        QVERIFY(own.frame.modified);
    }

    static void an_unreadable_table_leaves_the_project_and_names_its_remedy() {
        Driven own;
        own.session.send(&Files::load,
                         {.path = "Pasted", .content = std::make_shared<std::string>("x,class\n")}, {});
        own.session.finish_work();
        QVERIFY(own.frame.notice->cause == Notice::Cause::unreadable_table &&
                own.frame.notice->request.content && own.frame.trained && own.rows() == 300);
    }

    static void an_offer_of_recovery_outlasts_other_notices_and_projects() {
        Driven own;
        own.session.send(&Status::tell, {Notice::Cause::work_left});
        own.load("no such file.csv");
        QVERIFY(own.frame.notice->is_error());
        own.load(sample_path("iris.csv"));
        QVERIFY(own.rows() == 150 && own.frame.notice->cause == Notice::Cause::work_left);
        own.session.send(&Status::dismiss);
        QVERIFY(!own.frame.notice);
    }

    static void cancelled_training_says_so_until_it_is_resumed() {
        Driven own;
        own.set_k(5);
        own.session.send(&Status::cancel);
        own.session.finish_work();
        QVERIFY(own.frame.activity.training_stopped && !own.frame.trained);
        own.session.resume();
        own.session.finish_work();
        QVERIFY(!own.frame.activity.training_stopped && own.frame.trained_fit()->model().settings.k == 5);
    }

    static void the_timeline_plays_to_the_model_and_gets_the_baselines_of_changed_settings() {
        Driven own;
        own.session.send(&Timeline::play);
        own.executor.run_until([&] { return !own.frame.timeline.playing && own.session.idle(); });
        QVERIFY(own.frame.timeline.on_show && own.frame.shown == own.frame.trained);
        own.session.send(&Document::edit_settings, "Seed", [](Settings& settings) { settings.seed = 2; });
        own.session.finish_work();
        QVERIFY(own.frame.timeline.on_show);
        for (const Method method : usual_methods()) QVERIFY(own.frame.shown->fit(method));
    }

    static void the_course_leads_through_every_step_and_then_ends() {
        Driven own;
        own.session.send(&LessonPlayer::load, course().front().name);
        own.session.finish_tasks();
        std::size_t steps = 0;
        for (; own.frame.lesson.lesson; ++steps) own.session.send(&LessonPlayer::step_by, 1);
        for (const LessonOutline& entry : course()) steps -= load_lesson(entry.name).steps.size();
        QCOMPARE(steps, 0);
    }

    static void back_crosses_lessons_and_answers_count_as_progress() {
        Driven own;
        own.session.send(&LessonPlayer::jump, "metric", 0);
        own.session.send(&LessonPlayer::step_by, -1);
        QVERIFY(own.frame.lesson.lesson->name == "neighbours" && own.frame.lesson.step == 4);
        own.session.send(&LessonPlayer::choose, 0);
        own.session.send(&LessonPlayer::add_answers,
                         {.answers = {{{"Nearest neighbours", 4}, {.choice = 1}}}}, false);
        const auto [tasks, done] = tally(*own.frame.lesson.answers, course().front());
        QVERIFY(tasks == 2 && done == 1 && own.frame.lesson.first_choice == 0);
    }

    static void a_foreign_solution_gives_way_and_forgotten_answers_stay_forgotten() {
        Driven own;
        own.session.send(&LessonPlayer::add_answers,
                         {.answers = {{{"Nearest neighbours", 2}, {.solution = example("rings")}}}}, false);
        own.session.send(&LessonPlayer::jump, "neighbours", 2);
        QVERIFY(!own.frame.lesson.goal_reached);
        for (int k = 3; k < 30 && !own.frame.lesson.goal_reached; k += 2) {
            own.set_k(k);
            own.session.finish_work();
        }
        QVERIFY(own.frame.lesson.answers->at("Nearest neighbours", 2).solution == own.frame.project);
        own.session.send(&LessonPlayer::clear_answers);
        QVERIFY(own.frame.lesson.answers->answers.empty());
    }

    static void a_cross_is_hit_from_beside_it_and_a_hidden_row_never() {
        Driven own(example("moons"));
        own.session.send(&ViewState::toggle_class, 0);
        own.session.send(&ViewState::show_layer, Layer::anchors, false);
        const SceneInput input = own.frame.panes.front().input(own.frame.view);
        const MapGeometry map(map_projection(input), *input.placed, own.frame.view, nullptr, 360, 300);
        const Matrix pixels = map.pixels_of(input.placed->points);
        int crosses = 0;
        for (Index row = 0; row < pixels.rows(); ++row) {
            const std::optional<Index> picked =
                pick_at({.at = pixel_in(pixels, row) + Pixel(4, 0), .reach = 22}, input, map).row;
            QVERIFY(!picked || input.placed->labels[*picked] != 0);
            if (input.placed->labels[row] == 0 || !input.is_misclassified(row)) continue;
            QVERIFY(picked && input.is_misclassified(*picked));
            ++crosses;
        }
        QVERIFY(crosses > 20);
    }
};

const bool session_test = registered<SessionTest>();

}  // namespace plml::test

#include "session_test.moc"
