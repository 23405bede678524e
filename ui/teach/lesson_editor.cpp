#include "ui/teach/lesson_editor.h"

#include "ui/kit/theme.h"
#include "ui/kit/widgets.h"

#include <QFormLayout>
#include <QPushButton>

namespace plml {
namespace {

QString step_title(const LessonStep& step, int index) {
    return QString("%1. %2: %3")
        .arg(QString::number(index + 1), to_qt(step.scene.project.source.title),
             to_qt(step.text).simplified().left(60));
}

}  // namespace

LessonEditor::LessonEditor(std::function<LessonStep()> capture, QWidget* parent)
    : QDialog(parent),
      capture_(std::move(capture)),
      title_(new QLineEdit),
      steps_(new QListWidget),
      text_(new QPlainTextEdit),
      action_(new QLineEdit),
      hides_settings_(new QCheckBox("&Hide the panel of all settings during the lesson")),
      tabs_(new QTabWidget),
      needing_a_step_{tabs_} {
    setWindowTitle("Make a Lesson[*]");
    steps_->setAccessibleName("Steps");
    text_->setObjectName("caption");
    text_->setTabChangesFocus(true);
    text_->setPlaceholderText(
        "Markdown: **bold**, *italic*, lists, and formulas such as $d^2$ or $\\lambda_2$");
    tabs_->addTab(caption_page(), "T&ext");
    tasks_ = new TaskForm(tabs_);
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
    connect(tasks_, &TaskForm::edited, this, &LessonEditor::read_texts);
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
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->addRow("&Caption", text_);
    form->addRow("Tr&y", action_);
    form->addRow("Controls", row);
    return page;
}

QLayout* LessonEditor::step_buttons() {
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& text, const std::function<void()>& run) {
        QPushButton* button = named(text, push_button(text, run));
        if (row->count() > 0) needing_a_step_.push_back(button);
        row->addWidget(button);
    };
    add("Add This Scene", [this] { add_scene(); });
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
