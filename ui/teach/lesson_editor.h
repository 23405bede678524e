#pragma once

#include "core/teach/lesson.h"
#include "ui/kit/widgets.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QTabWidget>

namespace plml {

class TaskForm;

/// Collects scenes from the main window, with captions, into a lesson. It stays open beside that window.
class LessonEditor : public QDialog {
    Q_OBJECT

public:
    /// `capture` gives the main window's scene as a step without text.
    LessonEditor(std::function<LessonStep()> capture, QWidget* parent);

    const Lesson& lesson() const { return lesson_; }
    void set_lesson(Lesson lesson);

signals:
    void edited();
    void save_requested();
    void play_requested(int step);

private:
    QLayout* step_buttons();
    QWidget* caption_page();
    void add_scene();
    void replace_scene();
    void move_step(int by);
    void show_steps(int current);
    void show_step();
    void read_texts();

    std::function<LessonStep()> capture_;
    Lesson lesson_;
    QLineEdit* title_ = new QLineEdit;
    QListWidget* steps_ = new QListWidget;
    QPlainTextEdit* text_ = new QPlainTextEdit;
    QLineEdit* action_ = new QLineEdit;
    std::vector<QComboBox*> controls_;
    QCheckBox* hides_settings_;
    QTabWidget* tabs_ = new QTabWidget;
    TaskForm* tasks_ = nullptr;
    std::vector<QWidget*> needing_a_step_;
};

}  // namespace plml
