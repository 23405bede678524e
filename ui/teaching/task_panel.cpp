#include "ui/teaching/task_panel.h"

#include "core/teach/caption.h"
#include "ui/style/rich_text.h"
#include "ui/widgets/widgets.h"

#include <QButtonGroup>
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
    auto* group = new QButtonGroup(this);
    // Otherwise an arrow key, on its way to an answer, would give another.
    group->setExclusive(false);
    for (int index = 0; const Question::Choice& choice : question.choices) {
        auto* row = new ChoiceRow(choice.text, index);
        layout()->addWidget(row);
        group->addButton(row->button, index++);
    }
    connect(group, &QButtonGroup::idClicked, this, [this, group, &question](int index) {
        for (QAbstractButton* button : group->buttons()) button->setChecked(group->id(button) == index);
        choose(question.choices[index], index);
    });
    if (const auto given = answer().choice; given && group->button(*given)) group->button(*given)->click();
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
        // The file is for handing in, and the student's folders are nobody's business.
        Source& source = book_.sheet.answers[place_].solution.emplace(snapshot->project).source;
        source.path = source.test_path = "";
        book_.unsaved = true;
    }
    goal_->setText(wanted + coloured("<b>✓ Reached.</b>", palette.right()));
}

}  // namespace plml
