#pragma once

#include "ui/commands/file_commands.h"
#include "ui/teaching/lesson_bar.h"
#include "ui/teaching/lesson_editor.h"

namespace plml {

/// The timeline, the lessons and presenting.
class TeachingCommands : public QObject {
public:
    /// The bars go at the end of `centre`.
    TeachingCommands(const Shell& shell, FileCommands& files, QMenu& menu, QVBoxLayout& centre);

    void start(Lesson lesson, int step = 0);
    bool presenting() const { return !hidden_for_presenting_.empty(); }
    void set_presenting(bool on);
    /// Asks about a lesson that is being made and is not saved. False if the user wants to stay.
    bool ask_about_changes();
    /// The window's size and place as they are when it is not presenting.
    QByteArray usual_geometry() const {
        return presenting() ? geometry_before_presenting_ : shell_.window.saveGeometry();
    }
    Recovery& recovery() { return recovery_; }

private:
    void add_timeline_commands(QMenu& menu, QVBoxLayout& centre);
    void add_lesson_commands(QMenu& menu);
    void show_step(int step);
    /// Through the lesson, or else through the timeline.
    void step_by(int steps);
    /// The lesson of the program's own that follows this one, if any.
    std::optional<int> next_lesson() const;
    void end_lesson();
    void edit_lesson();
    bool save_lesson();
    bool recover_lesson(const QString& path);
    bool has_unsaved_lesson() const { return editor_ && editor_->isWindowModified(); }
    Recovery::Write lesson_writer() const;
    LessonStep capture() const;

    Shell shell_;
    FileCommands& files_;
    LessonBar* bar_;
    LessonEditor* editor_ = nullptr;
    Recovery recovery_;
    Lesson lesson_;
    int step_ = 0;
    bool changing_scene_ = false;
    QStringList own_titles_;
    QAction* present_ = nullptr;
    QList<QAction*> presenting_keys_;
    std::vector<QWidget*> hidden_for_presenting_;
    Qt::WindowStates state_before_presenting_;
    QByteArray geometry_before_presenting_;
};

/// The program's own lessons, in order, as paths for `load_lesson`.
QStringList own_lessons();
/// By path, or one of the program's own by its number from 1. Throws InputError.
Lesson load_lesson(const QString& name);

}  // namespace plml
