#include "ui/teach/task_form.h"

#include "ui/kit/theme.h"
#include "ui/kit/widgets.h"

#include <QFormLayout>

namespace plml {

TaskForm::TaskForm(QTabWidget* tabs)
    : QObject(tabs),
      accuracy_(number("Goal accuracy", "%", 100, 2)),
      gain_(number("Goal lead", " points", 100, 2)),
      setting_(settings_drop_down("Limited setting", {"none"},
                                  [](const SettingSpec& spec) { return spec.choices.empty(); })),
      at_least_(number("At least", {}, 1e12, 3)),
      at_most_(number("At most", {}, 1e12, 3)),
      own_points_(number("Own points", " held-out points", 1e6, 0)),
      question_(line("Question", "Leave it empty for no question")),
      choice_grid_(new QGridLayout) {
    tabs->addTab(goal_page(), "&Goal");
    tabs->addTab(question_page(), "&Question");
}

QDoubleSpinBox* TaskForm::number(const QString& name, const QString& suffix, double most,
                                 int decimals) const {
    auto* box = new QDoubleSpinBox;
    box->setAccessibleName(name);
    box->setDecimals(decimals);
    box->setRange(0, most);
    box->setSuffix(suffix);
    box->setSpecialValueText("off");
    connect(box, &QDoubleSpinBox::valueChanged, this, &TaskForm::edited);
    return box;
}

QLineEdit* TaskForm::line(const QString& name, const QString& hint) const {
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(hint);
    connect(field, &QLineEdit::textEdited, this, &TaskForm::edited);
    return field;
}

QWidget* TaskForm::goal_page() {
    connect(setting_, &QComboBox::currentIndexChanged, this, &TaskForm::edited);
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->addRow("Accuracy of at least", accuracy_);
    form->addRow("Lead over Euclidean", gain_);
    form->addRow("With a limit on", setting_);
    form->addRow("At least", at_least_);
    form->addRow("At most", at_most_);
    form->addRow("The student paints", own_points_);
    return page;
}

QWidget* TaskForm::question_page() {
    QWidget* page = holding(column_of({question_, choice_grid_, Stretch()}));
    while (choices_.size() < 4) add_choice();
    return page;
}

void TaskForm::add_choice() {
    const int row = static_cast<int>(choices_.size());
    const QString name = QString("Answer %1").arg(row + 1);
    const ChoiceFields fields = choices_.emplace_back(
        ChoiceFields{new QCheckBox("Right"), line(name, name), line(name + " feedback", "Feedback")});
    fields.right->setAccessibleName(name + " is right");
    connect(fields.right, &QCheckBox::clicked, this, &TaskForm::edited);
    choice_grid_->addWidget(fields.right, row, 0);
    choice_grid_->addWidget(fields.text, row, 1);
    choice_grid_->addWidget(fields.feedback, row, 2);
}

void TaskForm::show_step(const LessonStep& step) {
    const QSignalBlocker quiet(this);
    const Goal goal = step.goal.value_or(Goal());
    accuracy_->setValue(goal.accuracy);
    gain_->setValue(goal.gain);
    setting_->setCurrentIndex(setting_->findData(to_qt(goal.setting)));
    at_least_->setValue(goal.allowed.low);
    at_most_->setValue(std::isinf(goal.allowed.high) ? 0 : goal.allowed.high);
    own_points_->setValue(goal.own_points);

    Question question = step.question.value_or(Question());
    question_->setText(to_qt(question.text));
    while (choices_.size() < question.choices.size()) add_choice();
    question.choices.resize(choices_.size());
    for (std::size_t i = 0; i < choices_.size(); ++i) {
        choices_[i].right->setChecked(question.choices[i].right);
        choices_[i].text->setText(to_qt(question.choices[i].text));
        choices_[i].feedback->setText(to_qt(question.choices[i].feedback));
    }
}

void TaskForm::read_into(LessonStep& step) const {
    const Goal goal{accuracy_->value(),
                    gain_->value(),
                    setting_->currentData().toString().toStdString(),
                    {at_least_->value(), at_most_->value() > 0 ? at_most_->value() : HUGE_VAL},
                    static_cast<int>(own_points_->value())};
    const bool asks = goal.accuracy > 0 || goal.gain > 0 || !goal.setting.empty() || goal.own_points > 0;
    step.goal = asks ? std::optional(goal) : std::nullopt;
    Question question{question_->text().toStdString()};
    for (const auto& [right, text, feedback] : choices_) {
        if (!text->text().isEmpty())
            question.choices.push_back(
                {text->text().toStdString(), feedback->text().toStdString(), right->isChecked()});
    }
    step.question = question == Question() ? std::nullopt : std::optional(question);
}

}  // namespace plml
