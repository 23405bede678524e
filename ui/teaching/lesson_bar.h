#pragma once

#include "ui/teaching/task_panel.h"

#include <QFrame>
#include <QPushButton>
#include <QScrollArea>

namespace plml {

/// Beside the view during a lesson: the step's text, its controls and its tasks, above the way on.
class LessonBar : public QFrame {
    Q_OBJECT

public:
    LessonBar(Workspace& workspace, AnswerBook& answers);

    void show_step(const Lesson& lesson, int step, const QString& next_text);
    void end();
    /// Below the text.
    QLayout* spare_room() const { return spare_room_; }

signals:
    void stepped(int by);
    void closed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Workspace& workspace_;
    AnswerBook& answers_;
    QLabel* title_;
    QScrollArea* page_;
    QPushButton* back_;
    QPushButton* next_;
    QVBoxLayout* spare_room_ = new QVBoxLayout;
};

}  // namespace plml
