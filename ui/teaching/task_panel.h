#pragma once

#include "core/teach/grading.h"
#include "core/teach/lesson.h"
#include "ui/document/workspace.h"

#include <QLabel>
#include <QVBoxLayout>

namespace plml {

/// The student's answers so far.
struct AnswerBook {
    AnswerSheet sheet;
    bool unsaved = false;
};

/// One step's goal and question. It checks the goal after each training, and enters the answers in the book.
class TaskPanel : public QWidget {
public:
    TaskPanel(Workspace& workspace, AnswerBook& book, const Lesson& lesson, int step);

private:
    void add_question(const Question& question);
    void choose(const Question::Choice& choice, int index);
    void check_goal();
    StepAnswer answer() const;

    Workspace& workspace_;
    AnswerBook& book_;
    std::pair<std::string, int> place_;
    LessonStep step_;
    QLabel* goal_;
    QLabel* feedback_;
};

/// A label that wraps, and shows a caption.
QLabel* caption_label(const QString& name, const std::string& caption);

}  // namespace plml
