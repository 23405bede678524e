#pragma once

#include "core/teach/grading.h"
#include "core/teach/lesson.h"
#include "ui/kit/qt_session.h"

#include <QLabel>
#include <QRadioButton>
#include <QVBoxLayout>

namespace plml {

/// The goal and the question of the step on show.
class TaskPanel : public SessionWidget {
public:
    explicit TaskPanel(QtSession& session);

private:
    void show_choice(int index);
    void refresh();

    LessonStep step_;
    std::optional<int> first_choice_;
    std::vector<QRadioButton*> buttons_;
    QLabel* goal_;
    QLabel* feedback_;
};

/// A label that wraps, and shows a caption.
QLabel* caption_label(const QString& name, const std::string& caption);

}  // namespace plml
