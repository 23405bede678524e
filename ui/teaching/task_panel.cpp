#include "ui/teaching/task_panel.h"

#include "core/teach/caption.h"
#include "ui/style/rich_text.h"
#include "ui/widgets/widgets.h"

#include <QRadioButton>

namespace plml {
namespace {

/// A radio button's own text neither wraps nor shows formulas.
class ChoiceRow final : public QWidget {
public:
    ChoiceRow(const std::string& caption, int index) : button(new QRadioButton) {
        button->setObjectName(QString("choice %1").arg(index + 1));
        button->setAccessibleName(to_qt(caption));
        button->setAutoExclusive(false);
        QLabel* label = caption_label({}, caption);
        label->setAttribute(Qt::WA_TransparentForMouseEvents);
        auto* row = new QHBoxLayout(this);
        row->setContentsMargins({});
        row->addWidget(button, 0, Qt::AlignTop);
        row->addWidget(label, 1);
    }

    QRadioButton* button;

private:
    void mousePressEvent(QMouseEvent* /*event*/) override { button->click(); }
};

}  // namespace

QLabel* caption_label(const QString& name, const std::string& caption) {
    QLabel* label = rich_label(name);
    label->setText(to_qt(caption_html(caption)));
    return label;
}

TaskPanel::TaskPanel(Workspace& workspace, AnswerBook& book, const Lesson& lesson, int step)
    : workspace_(workspace),
      book_(book),
      place_(lesson.title, step),
      step_(lesson.steps[step]),
      goal_(rich_label("goal")),
      feedback_(rich_label("feedback")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(goal_);
    goal_->setVisible(step_.goal.has_value());
    if (step_.question) add_question(*step_.question);
    column->addWidget(feedback_);
    connect(&workspace.trainer, &Trainer::snapshot_changed, this, &TaskPanel::check_goal);
    connect(&workspace.document, &Document::gesture_ended, this, &TaskPanel::check_goal);
    check_goal();
}

StepAnswer TaskPanel::answer() const {
    const auto found = book_.sheet.answers.find(place_);
    return found == book_.sheet.answers.end() ? StepAnswer() : found->second;
}

void TaskPanel::add_question(const Question& question) {
    layout()->addWidget(caption_label("question", "**Question.** " + question.text));
    layout()->addWidget(plain_label("Your first answer counts.", true));
    // No button group: Tab would skip its members, and an arrow key would answer on its way.
    std::vector<QRadioButton*> buttons;
    for (const Question::Choice& choice : question.choices) {
        auto* row = new ChoiceRow(choice.text, static_cast<int>(buttons.size()));
        layout()->addWidget(row);
        buttons.push_back(row->button);
    }
    for (int index = 0; index < std::ssize(buttons); ++index) {
        connect(buttons[index], &QRadioButton::clicked, this, [this, buttons, index, &question] {
            for (QRadioButton* button : buttons) button->setChecked(button == buttons[index]);
            choose(question.choices[index], index);
        });
        if (answer().choice == index) buttons[index]->click();
    }
}

void TaskPanel::choose(const Question::Choice& choice, int index) {
    std::optional<int>& first = book_.sheet.answers[place_].choice;
    if (!first) {
        first = index;
        book_.unsaved = true;
    }
    const Palette& palette = workspace_.look().palette;
    feedback_->setText(
        coloured(choice.right ? "<b>Right.</b>" : "<b>Not quite.</b>",
                 choice.right ? palette.right() : palette.wrong()) +
        to_qt(caption_html(choice.feedback)) +
        (first == index ? "" : "<p><small>Your first answer is the one that is kept.</small></p>"));
}

void TaskPanel::check_goal() {
    if (!step_.goal) return;
    const Goal& goal = *step_.goal;
    const QString wanted = "<b>Goal.</b> " + to_qt(goal_text(goal)).toHtmlEscaped() + "<br>";
    const Palette& palette = workspace_.look().palette;
    if (!answer().solution) {
        const auto& snapshot = workspace_.trainer.snapshot();
        const bool settled = workspace_.trainer.current_fit() && !workspace_.document.in_gesture();
        if (!settled && !goal_->text().isEmpty()) return;
        const std::string missing = settled ? shortfall(goal, step_.scene.project, *snapshot) : " ";
        if (!missing.empty()) {
            goal_->setText(wanted + coloured("Not yet. " + to_qt(missing).toHtmlEscaped(), palette.muted()));
            return;
        }
        book_.sheet.answers[place_].solution = snapshot->project;
        book_.unsaved = true;
    }
    goal_->setText(wanted + coloured("<b>✓ Reached.</b>", palette.right()));
}

}  // namespace plml
