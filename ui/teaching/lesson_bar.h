#pragma once

#include "core/io/storage/lesson.h"
#include "ui/document/workspace.h"
#include "ui/widgets/slider_row.h"

#include <QFrame>
#include <QPushButton>

namespace plml {

/// Under the view during a lesson: the step's text, the one control that it invites to, and the way on.
class LessonBar : public QFrame {
    Q_OBJECT

public:
    explicit LessonBar(Workspace& workspace, QWidget* parent = nullptr);

    void show_step(const Lesson& lesson, int step, const QString& next_text);

signals:
    void stepped(int by);
    void closed();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void offer_control(const std::string& name);
    void refresh();

    Workspace& workspace_;
    QLabel* title_;
    QLabel* text_;
    QLabel* action_;
    QPushButton* back_;
    QPushButton* next_;
    QVBoxLayout* side_;
    QWidget* control_ = nullptr;
};

}  // namespace plml
