#include "ui/commands/teaching_commands.h"

#include "core/storage/files.h"
#include "core/teach/course.h"
#include "ui/commands/hand_commands.h"
#include "ui/panels/shape_bar.h"
#include "ui/teaching/timeline_bar.h"

#include <QMessageBox>
#include <QScopedValueRollback>
#include <utility>

namespace plml {

TeachingCommands::TeachingCommands(const Shell& shell, FileCommands& files, QMenu& menu, QVBoxLayout& centre,
                                   QHBoxLayout& beside, QWidget& settings)
    : shell_(shell),
      files_(files),
      settings_(settings),
      answers_(shell),
      bar_(new LessonBar(shell.workspace, answers_.book())),
      recovery_(shell.workspace, {.ending = to_qt(lesson_ending),
                                  .unsaved = [this] { return has_unsaved_lesson(); },
                                  .writer = [this] { return lesson_writer(); }}) {
    add_lesson_commands(menu);
    menu.addSeparator();
    centre.addWidget(new ShapeBar(shell.workspace, add_hand_commands(shell, menu)));
    add_timeline_commands(menu, centre);
    beside.insertWidget(0, bar_);
    menu.addSeparator();
    presentation_ =
        std::make_unique<Presentation>(shell, menu, centre, [this](int steps) { step_by(steps); });
    connect(&shell.workspace, &Workspace::look_changed, this, &TeachingCommands::place_legend);
    connect(bar_, &LessonBar::stepped, this, &TeachingCommands::step_by);
    connect(bar_, &LessonBar::closed, this, &TeachingCommands::end_lesson);
    connect(&shell.workspace.document, &Document::opened, this, [this] {
        if (!changing_scene_) end_lesson();
    });
    files.recover_lesson = [this](const QString& path) { return recover_lesson(path); };
    files.open_lesson = [this](const QString& path) {
        try_reporting(shell_, [&] {
            Lesson lesson;
            run_with_progress(&shell_.window, "Opening",
                              [&](const Control&) { lesson = load_lesson(native_path(path)); });
            start(std::move(lesson));
        });
    };
}

void TeachingCommands::add_lesson_commands(QMenu& menu) {
    QMenu& lessons = *menu.addMenu(themed_icon("lessons"), "&Lessons");
    shell_.actions.lessons = lessons.menuAction();
    for (const CourseEntry& entry : course()) {
        own_titles_ << to_qt(entry.title());
        add_command(shell_, lessons, {"lesson " + to_qt(entry.name), own_titles_.back()},
                    [this, &entry] { start(load_lesson(std::string(entry.name))); });
    }
    add_command(shell_, menu, {"open lesson", "&Open a Lesson…"}, [this] {
        if (const QString path = ask_open_path(shell_, "Open a Lesson", "Lessons (*.lesson)");
            !path.isEmpty())
            files_.open_lesson(path);
    });
    add_command(shell_, menu, {"make lesson", "M&ake or Edit a Lesson…"}, [this] { edit_lesson(); });
    answers_.add_to(menu, [this] {
        if (!lesson_.steps.empty()) show_step(step_);
    });
}

void TeachingCommands::add_timeline_commands(QMenu& menu, QVBoxLayout& centre) {
    Timeline& timeline = shell_.workspace.timeline;
    QAction* play = add_command(shell_, menu, {"play", "&Play the Training", {Qt::Key_Space}},
                                [&timeline] { timeline.playing() ? timeline.pause() : timeline.play(); });
    play->setIconText("Play");
    shell_.actions.play = play;
    QAction* back = add_command(shell_, menu, {"step-back", "Step &Back", {Qt::Key_Comma}},
                                [&timeline] { timeline.seek(timeline.position() - 1); });
    QAction* forward = add_command(shell_, menu, {"step-forward", "Step &Forward", {Qt::Key_Period}},
                                   [&timeline] { timeline.seek(timeline.position() + 1); });
    for (QAction* action : {back, play, forward})
        enable_when(shell_, action, [this] { return shell_.workspace.shown_fit() != nullptr; });
    connect(&timeline, &Timeline::changed, play, [play, &timeline, was_playing = false]() mutable {
        if (std::exchange(was_playing, timeline.playing()) != timeline.playing())
            play->setIcon(themed_icon(was_playing ? "pause" : "play"));
    });
    centre.addWidget(
        new TimelineBar(shell_.workspace, {back, play, forward}, shell_.actions.export_animation));
}

void TeachingCommands::start(Lesson lesson, int step) {
    const int first = std::clamp(step, 0, static_cast<int>(lesson.steps.size()) - 1);
    const QScopedValueRollback changing(changing_scene_, true);
    if (!files_.replace_project(lesson.steps[first].scene)) return;
    lesson_ = std::move(lesson);
    put_settings_away(lesson_.hides_settings);
    place_legend();
    show_step(first);
}

/// The step's scene is already open.
void TeachingCommands::show_step(int step) {
    step_ = step;
    const LessonStep& shown = lesson_.steps[step];
    for (const ToolSpec& spec : tool_specs()) {
        if (spec.name == shown.tool) shell_.toolbox.choose(spec.kind);
    }
    if (const auto& goal = shown.goal) {
        Document& document = shell_.workspace.document;
        if (goal->gain > 0 && !document.view().methods.contains(Method::euclidean))
            document.change_view(&ViewState::toggle_method, Method::euclidean);
        if (goal->own_points > 0) shell_.toolbox.set_brush({.radius = 4, .sparse = true});
    }
    if (shown.timeline) shell_.workspace.timeline.open(*shown.timeline);
    // A beginner has not met the later stages yet.
    if (shown.timeline && lesson_.hides_settings) shell_.workspace.timeline.stay_in_stage();
    const QString at_the_end = next_lesson() ? "Next Lesson" : "Finish";
    bar_->show_step(lesson_, step, step + 1 < std::ssize(lesson_.steps) ? "Next" : at_the_end);
}

std::optional<int> TeachingCommands::next_lesson() const {
    const int next = static_cast<int>(own_titles_.indexOf(to_qt(lesson_.title))) + 1;
    return next > 0 && next < own_titles_.size() ? std::optional(next) : std::nullopt;
}

void TeachingCommands::step_by(int steps) {
    Workspace& workspace = shell_.workspace;
    if (lesson_.steps.empty()) {
        workspace.timeline.seek(workspace.timeline.position() + steps);
        return;
    }
    const int step = step_ + steps;
    if (step < 0) return;
    const std::optional<int> next = next_lesson();
    if (step >= std::ssize(lesson_.steps) && !next) {
        end_lesson();
        return;
    }
    // A lesson invites moving its sliders, so only changed points and anchors are worth a question.
    const Project& project = workspace.document.project();
    const Project& given = lesson_.steps[step_].scene.project;
    if (project.data == given.data && same_matrix(project.pinned_anchors, given.pinned_anchors) &&
        workspace.document.path().isEmpty())
        workspace.document.mark_saved(project, {});
    if (step < std::ssize(lesson_.steps)) {
        start(lesson_, step);
    } else if (next) {
        start(load_lesson(std::string(course()[*next].name)));
    }
}

void TeachingCommands::end_lesson() {
    lesson_ = {};
    place_legend();
    bar_->end();
    put_settings_away(false);
}

/// On a projector, the data needs all the height that it can get.
void TeachingCommands::place_legend() {
    shell_.views.place_legend(presentation_->is_on() && !lesson_.steps.empty() ? bar_->spare_room()
                                                                               : nullptr);
}

void TeachingCommands::put_settings_away(bool away) {
    if (away == settings_put_away_ || (away && !presentation_->shows_panel(&settings_))) return;
    settings_put_away_ = away;
    presentation_->show_panel(&settings_, !away);
}

LessonStep TeachingCommands::capture() const {
    Workspace& workspace = shell_.workspace;
    LessonStep step{.scene = workspace.to_save(), .tool = std::string(shell_.toolbox.spec().name)};
    const bool compares = step.scene.view.comparison == Comparison::pinned && workspace.pinned();
    std::erase_if(step.scene.runs, [&](const Run& run) { return !compares || !run.pinned; });
    if (compares && workspace.pinned()->project.data != step.scene.project.data)
        shell_.notices.tell(NoticeBar::Tone::note,
                            "The pinned result is from other points. The step keeps its settings, and trains "
                            "them on these points.");
    if (workspace.timeline.snapshot()) step.timeline = workspace.shown_fit()->training->stage;
    return step;
}

void TeachingCommands::edit_lesson() {
    if (!editor_) {
        editor_ = new LessonEditor([this] { return capture(); }, &shell_.window);
        connect(editor_, &LessonEditor::edited, this, [this] { recovery_.update(); }, Qt::QueuedConnection);
        connect(editor_, &LessonEditor::save_requested, this, &TeachingCommands::save_lesson);
        connect(editor_, &LessonEditor::play_requested, this,
                [this](int step) { start(editor_->lesson(), step); });
    }
    if (!lesson_.steps.empty() && !editor_->isWindowModified()) editor_->set_lesson(lesson_);
    editor_->show();
    editor_->raise();
}

bool TeachingCommands::save_lesson() {
    for (int number = 1; const LessonStep& step : editor_->lesson().steps) {
        try {
            require_sound_tasks(step);
            ++number;
        } catch (const InputError& error) {
            QMessageBox::warning(editor_, "Save the Lesson",
                                 QString("Step %1: %2").arg(number).arg(error.what()));
            return false;
        }
    }
    const QString path = ask_save_path(shell_, "Save the Lesson", to_qt(lesson_ending), "Lessons (*.lesson)");
    return !path.isEmpty() && try_reporting(shell_, [&] {
        run_with_progress(editor_, "Saving", [&path, write = lesson_writer()](const Control& control) {
            write(native_path(path), control);
        });
        editor_->setWindowModified(false);
        recovery_.update();
        emit shell_.workspace.remarked("Saved " + path);
    });
}

Recovery::Write TeachingCommands::lesson_writer() const {
    return [lesson = editor_->lesson()](const std::string& path, const Control&) {
        write_file(path, encode_lesson(lesson));
    };
}

bool TeachingCommands::recover_lesson(const QString& path) {
    Lesson lesson = load_lesson(native_path(path));
    if (!ask_about_lesson()) return false;
    edit_lesson();
    editor_->set_lesson(std::move(lesson));
    editor_->setWindowModified(true);
    recovery_.write_now();
    shell_.notices.hide();
    return true;
}

bool TeachingCommands::ask_about_lesson() {
    return !has_unsaved_lesson() ||
           ask_to_save(shell_, "Unsaved Lesson", "Save the lesson that you are making?",
                       [this] { return save_lesson(); });
}

bool TeachingCommands::ask_about_changes() {
    return answers_.ask_about_changes() && ask_about_lesson();
}

}  // namespace plml
