#include "ui/teach/task_panel.h"

#include "core/teach/caption.h"
#include "ui/kit/rich_text.h"
#include "ui/kit/widgets.h"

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
        setLayout(row_of({{button, 0, Qt::AlignTop}, {label, 1}}, {}));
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

TaskPanel::TaskPanel(QtSession& session)
    : SessionWidget(session),
      step_(session.frame().lesson.shown()),
      goal_(rich_label("goal")),
      feedback_(rich_label("feedback")) {
    QVBoxLayout* column = column_of({goal_}, {});
    setLayout(column);
    goal_->setVisible(step_.goal.has_value());
    if (step_.question) {
        column->addWidget(caption_label("question", "**Question.** " + step_.question->text));
        column->addWidget(plain_label("Your first answer counts.", true));
        // No button group: Tab would skip its members, and an arrow key would answer on its way.
        for (const Question::Choice& choice : step_.question->choices) {
            const int index = static_cast<int>(buttons_.size());
            auto* row = new ChoiceRow(choice.text, index);
            column->addWidget(row);
            connect(buttons_.emplace_back(row->button), &QRadioButton::clicked, this, [this, index] {
                session_.send(&LessonPlayer::choose, index);
                show_choice(index);
            });
        }
    }
    column->addWidget(feedback_);
    session.follow(changed::lesson | changed::style, this, &TaskPanel::refresh);
    refresh();
}

void TaskPanel::show_choice(int index) {
    if (!step_.question || index >= std::ssize(buttons_)) return;
    for (QRadioButton* button : buttons_) button->setChecked(button == buttons_[index]);
    const Question::Choice& choice = step_.question->choices[index];
    const Palette& palette = session_.style().palette;
    feedback_->setText(
        coloured(choice.right ? "<b>Right.</b>" : "<b>Not quite.</b>",
                 choice.right ? palette.right() : palette.wrong()) +
        to_qt(caption_html(choice.feedback)) +
        (first_choice_ == index ? "" : "<p><small>Your first answer is the one that is kept.</small></p>"));
}

void TaskPanel::refresh() {
    const LessonProgress& progress = frame().lesson;
    if (catch_up(first_choice_, progress.first_choice) && first_choice_) show_choice(*first_choice_);
    if (!step_.goal) return;
    const Palette& palette = session_.style().palette;
    goal_->setText("<b>Goal.</b> " + to_qt(goal_text(*step_.goal)).toHtmlEscaped() + "<br>" +
                   (progress.goal_reached ? coloured("<b>✓ Reached.</b>", palette.right())
                                          : coloured("Not yet. " + to_qt(progress.shortfall).toHtmlEscaped(),
                                                     palette.muted())));
}

}  // namespace plml
