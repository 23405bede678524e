#pragma once

#include "ui/commands/answer_commands.h"
#include "ui/commands/file_commands.h"
#include "ui/commands/presentation.h"
#include "ui/teaching/lesson_bar.h"
#include "ui/teaching/lesson_editor.h"

namespace plml {

/// The timeline, the lessons and presenting.
class TeachingCommands : public QObject {
public:
    /// The timeline goes at the end of `centre`, and the lesson before it in `beside`.
    TeachingCommands(const Shell& shell, FileCommands& files, QMenu& menu, QVBoxLayout& centre,
                     QHBoxLayout& beside, QWidget& settings);

    void start(Lesson lesson, int step = 0);
    void end_lesson();
    /// The one that is running. It has no steps if none is.
    const Lesson& lesson() const { return lesson_; }
    /// The window's scene, as a step without text.
    LessonStep capture() const;

    Presentation& presentation() { return *presentation_; }
    AnswerCommands& answers() { return answers_; }
    /// Asks about answers, and a lesson in the making, that are not saved. False if the user wants to stay.
    bool ask_about_changes();

    Recovery& recovery() { return recovery_; }

private:
    void add_timeline_commands(QMenu& menu, QVBoxLayout& centre);
    void add_lesson_commands(QMenu& menu);
    void show_step(int step);
    /// Through the lesson, or else through the timeline.
    void step_by(int steps);
    /// The lesson of the program's own that follows this one, if any.
    std::optional<int> next_lesson() const;
    void put_settings_away(bool away);
    void place_legend();
    bool ask_about_lesson();
    void edit_lesson();
    bool save_lesson();
    bool recover_lesson(const QString& path);
    bool has_unsaved_lesson() const { return editor_ && editor_->isWindowModified(); }
    Recovery::Write lesson_writer() const;

    Shell shell_;
    FileCommands& files_;
    QWidget& settings_;
    AnswerCommands answers_;
    LessonBar* bar_;
    LessonEditor* editor_ = nullptr;
    Recovery recovery_;
    Lesson lesson_;
    int step_ = 0;
    bool changing_scene_ = false;
    QStringList own_titles_;
    bool settings_put_away_ = false;
    std::unique_ptr<Presentation> presentation_;
};

}  // namespace plml
