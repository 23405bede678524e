#pragma once

#include "ui/kit/qt_session.h"
#include "ui/kit/widgets.h"

#include <QFrame>
#include <QPushButton>
#include <QScrollArea>

namespace plml {

/// Beside the view during a lesson: the step's text, its controls and its tasks, above the way on.
class LessonBar : public QFrame {
public:
    explicit LessonBar(QtSession& session);

    /// Below the text.
    QLayout* spare_room() const { return spare_room_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();
    void show_step();

    QtSession& session_;

    /// The opening of the step on show, or 0.
    int opening_ = 0;
    QLabel* title_ = plain_label();
    QScrollArea* page_;
    QPushButton* back_;
    QPushButton* next_;
    QVBoxLayout* spare_room_ = new QVBoxLayout;
};

}  // namespace plml
