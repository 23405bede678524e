#include "ui/commands/teaching_commands.h"

#include "core/io/files.h"
#include "ui/teaching/timeline_bar.h"

#include <QDir>
#include <QJsonDocument>
#include <QMessageBox>
#include <QScopedValueRollback>
#include <QScreen>
#include <utility>

namespace plml {
namespace {

QByteArray resource_bytes(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

}  // namespace

QStringList own_lessons() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

Lesson load_lesson(const QString& name) {
    const QString path = own_lessons().value(name.toInt() - 1, name);
    Lesson lesson;
    blaming_file(native_path(name), [&] {
        lesson = decode_lesson(own_lessons().contains(path) ? resource_bytes(path).toStdString()
                                                            : read_file(native_path(path)));
    });
    return lesson;
}

TeachingCommands::TeachingCommands(const Shell& shell, FileCommands& files, QMenu& menu, QVBoxLayout& centre)
    : shell_(shell),
      files_(files),
      bar_(new LessonBar(shell.workspace)),
      recovery_(shell.workspace, {.ending = to_qt(lesson_ending),
                                  .unsaved = [this] { return has_unsaved_lesson(); },
                                  .writer = [this] { return lesson_writer(); }}) {
    add_lesson_commands(menu);
    menu.addSeparator();
    add_timeline_commands(menu, centre);
    centre.addWidget(bar_);
    menu.addSeparator();
    present_ = add_command(shell, menu, {"present", "Presentation &Mode", {Qt::Key_F5, Qt::Key_F11}},
                           [this] { set_presenting(!presenting()); });
    present_->setCheckable(true);
    for (const auto& [keys, by] :
         {std::pair{QList<QKeySequence>{Qt::Key_Right, Qt::Key_Down, Qt::Key_PageDown}, 1},
          {{Qt::Key_Left, Qt::Key_Up, Qt::Key_PageUp}, -1}}) {
        presenting_keys_ << shell.window.addAction({}, this, [this, steps = by] { step_by(steps); });
        presenting_keys_.back()->setShortcuts(keys);
        presenting_keys_.back()->setEnabled(false);
    }
    connect(bar_, &LessonBar::stepped, this, &TeachingCommands::step_by);
    connect(bar_, &LessonBar::closed, this, &TeachingCommands::end_lesson);
    connect(&shell.workspace.document, &Document::opened, this, [this] {
        if (!changing_scene_) end_lesson();
    });
    files.recover_lesson = [this](const QString& path) { return recover_lesson(path); };
    files.open_lesson = [this](const QString& path) {
        try_reporting(shell_, [&] {
            Lesson lesson;
            run_with_progress(&shell_.window, "Opening", [&](const Control&) { lesson = load_lesson(path); });
            start(std::move(lesson));
        });
    };
}

void TeachingCommands::add_lesson_commands(QMenu& menu) {
    QMenu& lessons = *menu.addMenu(themed_icon("lessons"), "&Lessons");
    shell_.actions.lessons = lessons.menuAction();
    for (const QString& path : own_lessons()) {
        own_titles_ << QJsonDocument::fromJson(resource_bytes(path))["title"].toString();
        const QString number = QString::number(own_titles_.size());
        add_command(shell_, lessons, {"lesson " + number, "&" + number + "  " + own_titles_.back()},
                    [this, path] { start(load_lesson(path)); });
    }
    add_command(shell_, menu, {"open lesson", "&Open a Lesson…"}, [this] {
        if (const QString path = ask_open_path(shell_, "Open a Lesson", "Lessons (*.lesson)");
            !path.isEmpty())
            files_.open_lesson(path);
    });
    add_command(shell_, menu, {"make lesson", "M&ake or Edit a Lesson…"}, [this] { edit_lesson(); });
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
    show_step(first);
}

/// The step's scene is already open.
void TeachingCommands::show_step(int step) {
    step_ = step;
    const LessonStep& shown = lesson_.steps[step];
    for (const ToolSpec& spec : tool_specs()) {
        if (spec.name == shown.tool) shell_.toolbox.choose(spec.kind);
    }
    if (shown.timeline) shell_.workspace.timeline.open(*shown.timeline);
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
        start(load_lesson(own_lessons()[*next]));
    }
}

void TeachingCommands::end_lesson() {
    lesson_ = {};
    bar_->hide();
}

LessonStep TeachingCommands::capture() const {
    Workspace& workspace = shell_.workspace;
    LessonStep step{.scene = workspace.to_save(), .tool = std::string(shell_.toolbox.spec().name)};
    // The file is for handing out, and the teacher's folders are nobody's business.
    step.scene.project.source.path = step.scene.project.source.test_path = "";
    step.scene.runs.clear();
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
    Lesson lesson = load_lesson(path);
    if (!ask_about_changes()) return false;
    edit_lesson();
    editor_->set_lesson(std::move(lesson));
    editor_->setWindowModified(true);
    recovery_.write_now();
    shell_.notices.hide();
    return true;
}

bool TeachingCommands::ask_about_changes() {
    if (!has_unsaved_lesson()) return true;
    const auto answer =
        QMessageBox::question(&shell_.window, "Unsaved Lesson", "Save the lesson that you are making?",
                              QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Save ? save_lesson() : answer == QMessageBox::Discard;
}

void TeachingCommands::set_presenting(bool on) {
    present_->setChecked(on);
    if (on == presenting()) return;
    QMainWindow& window = shell_.window;
    for (QWidget* part : window.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (on && part != window.centralWidget() && !part->isWindow() && !part->isHidden())
            hidden_for_presenting_.push_back(part);
    }
    for (QWidget* part : hidden_for_presenting_) part->setVisible(!on);
    if (!on) hidden_for_presenting_.clear();
    for (QAction* action : presenting_keys_) action->setEnabled(on);
    if (on) {
        state_before_presenting_ = window.windowState();
        geometry_before_presenting_ = window.saveGeometry();
    }
    window.setWindowState(on ? Qt::WindowFullScreen : state_before_presenting_);
    const double magnification = on ? std::max(1.45, window.screen()->size().height() / 560.0) : 1;
    shell_.workspace.set_look({shell_.workspace.look().palette, magnification});
    window.centralWidget()->setFont(on ? Look{{}, 0.9 * magnification}.font() : QFont());
}

}  // namespace plml
