#include "ui/teach/lesson_editor.h"

#include "ui/kit/theme.h"

#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QPushButton>
#include <QScopedValueRollback>

namespace plml {
namespace {

QString step_title(const LessonStep& step, int index) {
    return QString("%1. %2: %3")
        .arg(QString::number(index + 1), to_qt(step.scene.project.source.title),
             to_qt(step.text).simplified().left(60));
}

}  // namespace

/// The lesson editor's tabs for a step's goal and its question.
class TaskForm final : public QObject {
public:
    TaskForm(QTabWidget* tabs, std::function<void()> on_edit)
        : QObject(tabs), on_edit_(std::move(on_edit)), accuracy_(number("Goal accuracy", "%", 100, 2)) {
        tabs->addTab(goal_page(), "&Goal");
        tabs->addTab(question_page(), "&Question");
    }

    /// This is no edit.
    void show_step(const LessonStep& step) {
        const QScopedValueRollback guard(showing_, true);
        const Goal goal = step.goal.value_or(Goal());
        accuracy_->setValue(goal.accuracy);
        gain_->setValue(goal.gain);
        setting_->setCurrentIndex(setting_->findData(to_qt(goal.setting)));
        at_least_->setValue(goal.allowed.low);
        at_most_->setValue(std::isinf(goal.allowed.high) ? 0 : goal.allowed.high);
        own_points_->setValue(goal.own_points);
        any_method_->setChecked(goal.any_method);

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

    void read_into(LessonStep& step) const {
        const Goal goal{accuracy_->value(),
                        gain_->value(),
                        setting_->currentData().toString().toStdString(),
                        {at_least_->value(), at_most_->value() > 0 ? at_most_->value() : HUGE_VAL},
                        static_cast<int>(own_points_->value()),
                        any_method_->isChecked()};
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

private:
    struct ChoiceFields {
        QCheckBox* right;
        QLineEdit* text;
        QLineEdit* feedback;
    };

    QWidget* goal_page() {
        connect(setting_, &QComboBox::currentIndexChanged, this, &TaskForm::edited);
        auto* form = new QFormLayout;
        form->addRow("Accuracy of at least", accuracy_);
        form->addRow("Lead over Euclidean", gain_);
        form->addRow("With a limit on", setting_);
        form->addRow("At least", at_least_);
        form->addRow("At most", at_most_);
        form->addRow("The student paints", own_points_);
        form->addRow(any_method_);
        connect(any_method_, &QCheckBox::clicked, this, &TaskForm::edited);
        return holding(form);
    }

    QWidget* question_page() {
        while (choices_.size() < 4) add_choice();
        return holding(column_of({question_, choice_grid_, Stretch()}));
    }

    void add_choice() {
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

    QDoubleSpinBox* number(const QString& name, const QString& suffix, double most, int decimals) const {
        auto* box = new QDoubleSpinBox;
        box->setAccessibleName(name);
        box->setDecimals(decimals);
        box->setRange(0, most);
        box->setSuffix(suffix);
        box->setSpecialValueText("off");
        connect(box, &QDoubleSpinBox::valueChanged, this, &TaskForm::edited);
        return box;
    }

    QLineEdit* line(const QString& name, const QString& hint) const {
        auto* field = new QLineEdit;
        field->setAccessibleName(name);
        field->setPlaceholderText(hint);
        connect(field, &QLineEdit::textEdited, this, &TaskForm::edited);
        return field;
    }

    void edited() const {
        if (!showing_) on_edit_();
    }

    std::function<void()> on_edit_;
    bool showing_ = false;
    QDoubleSpinBox* accuracy_;
    QDoubleSpinBox* gain_ = number("Goal lead", " points", 100, 2);
    QComboBox* setting_ = settings_drop_down("Limited setting", {"none"},
                                             [](const SettingSpec& spec) { return spec.choices.empty(); });
    QDoubleSpinBox* at_least_ = number("At least", {}, 1e12, 3);
    QDoubleSpinBox* at_most_ = number("At most", {}, 1e12, 3);
    QDoubleSpinBox* own_points_ = number("Own points", " held-out points", 1e6, 0);
    QCheckBox* any_method_ = new QCheckBox("Another method may meet it");
    QLineEdit* question_ = line("Question", "Leave it empty for no question");
    QGridLayout* choice_grid_ = new QGridLayout;
    std::vector<ChoiceFields> choices_;
};

LessonEditor::LessonEditor(std::function<LessonStep()> capture, QWidget* parent)
    : QDialog(parent),
      capture_(std::move(capture)),
      hides_settings_(new QCheckBox("&Hide the panel of all settings during the lesson")),
      needing_a_step_{tabs_} {
    setWindowTitle("Make a Lesson[*]");
    steps_->setAccessibleName("Steps");
    text_->setObjectName("caption");
    text_->setTabChangesFocus(true);
    text_->setPlaceholderText(
        "Markdown: **bold**, *italic*, lists, and formulas such as $d^2$ or $\\lambda_2$");
    tabs_->addTab(caption_page(), "T&ext");
    tasks_ = new TaskForm(tabs_, [this] { read_texts(); });
    auto* form = new QFormLayout(this);
    form->addRow(plain_label("Set up a scene in the main window, add it here, and write its caption.", true));
    form->addRow("&Title", title_);
    form->addRow(hides_settings_);
    form->addRow(steps_);
    form->addRow(step_buttons());
    form->addRow(tabs_);
    resize(620, 600);
    connect(steps_, &QListWidget::currentRowChanged, this, &LessonEditor::show_step);
    connect(title_, &QLineEdit::textEdited, this, &LessonEditor::read_texts);
    connect(text_, &QPlainTextEdit::textChanged, this, &LessonEditor::read_texts);
    connect(action_, &QLineEdit::textEdited, this, &LessonEditor::read_texts);
    connect(hides_settings_, &QCheckBox::clicked, this, &LessonEditor::read_texts);
    set_lesson({"My lesson"});
}

QWidget* LessonEditor::caption_page() {
    auto* row = new QHBoxLayout;
    while (controls_.size() < most_lesson_controls) {
        QComboBox* control =
            controls_.emplace_back(settings_drop_down(QString("Control %1").arg(controls_.size() + 1),
                                                      {"none"}, [](const SettingSpec&) { return true; }));
        connect(control, &QComboBox::activated, this, &LessonEditor::read_texts);
        row->addWidget(control);
    }
    auto* form = new QFormLayout;
    form->addRow("&Caption", text_);
    form->addRow("Tr&y", action_);
    form->addRow("Controls", row);
    return holding(form);
}

QLayout* LessonEditor::step_buttons() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& text, const std::function<void()>& run) {
        QPushButton* button = named(text, push_button(text, run));
        if (row->count() > 0) needing_a_step_.push_back(button);
        row->addWidget(button);
    };
    add("Add This Scene", [this] { add_scene(); });
    add("Replace Scene", [this] { replace_scene(); });
    add("Remove", [this] {
        lesson_.steps.erase(lesson_.steps.begin() + steps_->currentRow());
        show_steps(steps_->currentRow());
    });
    add("Up", [this] { move_step(-1); });
    add("Down", [this] { move_step(1); });
    add("Show", [this] { emit play_requested(steps_->currentRow()); });
    add("Save…", [this] { emit save_requested(); });
    return row;
}

void LessonEditor::set_lesson(Lesson lesson) {
    lesson_ = std::move(lesson);
    // Once edited, it is no part of the course.
    lesson_.name.clear();
    title_->setText(to_qt(lesson_.title));
    hides_settings_->setChecked(lesson_.hides_settings);
    show_steps(0);
    setWindowModified(false);
}

void LessonEditor::add_scene() {
    const int place = steps_->currentRow() + 1;
    lesson_.steps.insert(lesson_.steps.begin() + place, capture_());
    show_steps(place);
    tabs_->setCurrentIndex(0);
    text_->setFocus();
}

void LessonEditor::replace_scene() {
    LessonStep& step = lesson_.steps[steps_->currentRow()];
    const LessonStep shown = capture_();
    step.scene = shown.scene;
    step.tool = shown.tool;
    step.timeline = shown.timeline;
    show_steps(steps_->currentRow());
}

void LessonEditor::move_step(int by) {
    const int to = steps_->currentRow() + by;
    if (to < 0 || to >= steps_->count()) return;
    std::swap(lesson_.steps[to - by], lesson_.steps[to]);
    show_steps(to);
}

void LessonEditor::show_steps(int current) {
    const QSignalBlocker quiet(steps_);
    steps_->clear();
    for (const LessonStep& step : lesson_.steps) steps_->addItem(step_title(step, steps_->count()));
    steps_->setCurrentRow(std::min(current, steps_->count() - 1));
    setWindowModified(!lesson_.steps.empty());
    emit edited();
    show_step();
}

void LessonEditor::show_step() {
    const int current = steps_->currentRow();
    for (QWidget* widget : needing_a_step_) widget->setEnabled(current >= 0);
    const LessonStep step = current >= 0 ? lesson_.steps[current] : LessonStep();
    const QSignalBlocker quiet(text_);
    text_->setPlainText(to_qt(step.text));
    action_->setText(to_qt(step.action));
    for (std::size_t i = 0; i < controls_.size(); ++i)
        controls_[i]->setCurrentIndex(
            i < step.controls.size() ? controls_[i]->findData(to_qt(step.controls[i])) : 0);
    tasks_->show_step(step);
}

void LessonEditor::read_texts() {
    lesson_.title = title_->text().toStdString();
    lesson_.hides_settings = hides_settings_->isChecked();
    if (steps_->currentRow() < 0) return;
    LessonStep& step = lesson_.steps[steps_->currentRow()];
    step.text = text_->toPlainText().toStdString();
    step.action = action_->text().toStdString();
    step.controls.clear();
    for (const QComboBox* control : controls_) {
        if (control->currentIndex() > 0)
            step.controls.push_back(control->currentData().toString().toStdString());
    }
    tasks_->read_into(step);
    steps_->currentItem()->setText(step_title(step, steps_->currentRow()));
    setWindowModified(true);
    emit edited();
}

}  // namespace plml
