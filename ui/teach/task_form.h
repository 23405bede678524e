#pragma once

#include "core/teach/lesson.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QTabWidget>

namespace plml {

/// The lesson editor's tabs for a step's goal and its question.
class TaskForm : public QObject {
    Q_OBJECT

public:
    explicit TaskForm(QTabWidget* tabs);

    /// Emits nothing.
    void show_step(const LessonStep& step);
    void read_into(LessonStep& step) const;

signals:
    void edited();

private:
    struct ChoiceFields {
        QCheckBox* right;
        QLineEdit* text;
        QLineEdit* feedback;
    };

    QWidget* goal_page();
    QWidget* question_page();
    void add_choice();
    QDoubleSpinBox* number(const QString& name, const QString& suffix, double most, int decimals) const;
    QLineEdit* line(const QString& name, const QString& hint) const;

    QDoubleSpinBox* accuracy_;
    QDoubleSpinBox* gain_;
    QComboBox* setting_;
    QDoubleSpinBox* at_least_;
    QDoubleSpinBox* at_most_;
    QDoubleSpinBox* own_points_;
    QLineEdit* question_;
    QGridLayout* choice_grid_;
    std::vector<ChoiceFields> choices_;
};

}  // namespace plml
