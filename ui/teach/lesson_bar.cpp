#include "core/base/text.h"
#include "core/teach/caption.h"
#include "core/teach/grading.h"
#include "core/teach/lesson.h"
#include "ui/kit/keyboard.h"
#include "ui/kit/qt_session.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"
#include "ui/settings/settings_panel.h"
#include "ui/teach/bars.h"

#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QRadioButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace plml {
namespace {

/// A label that wraps, and shows a caption.
QLabel* caption_label(const QString& name, const std::string& caption) {
    QLabel* label = rich_label(name);
    label->setText(to_qt(caption_html(caption)));
    return label;
}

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

/// The goal and the question of the step on show.
class TaskPanel final : public SessionWidget {
public:
    explicit TaskPanel(QtSession& session) : SessionWidget(session) {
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

private:
    void show_choice(int index) {
        if (!step_.question || index >= std::ssize(buttons_)) return;
        for (QRadioButton* button : buttons_) button->setChecked(button == buttons_[index]);
        const Question::Choice& choice = step_.question->choices[index];
        const Palette& palette = session_.style().palette;
        feedback_->setText(to_qt(coloured(choice.right ? "<b>Right.</b>" : "<b>Not quite.</b>",
                                          choice.right ? palette.right() : palette.wrong())) +
                           to_qt(caption_html(choice.feedback)) +
                           (first_choice_ == index
                                ? ""
                                : "<p><small>Your first answer is the one that is kept.</small></p>"));
    }

    void refresh() {
        const LessonProgress& progress = frame().lesson;
        if (catch_up(first_choice_, progress.first_choice) && first_choice_) show_choice(*first_choice_);
        if (!step_.goal) return;
        const Palette& palette = session_.style().palette;
        goal_->setText("<b>Goal.</b> " + to_qt(goal_text(*step_.goal)).toHtmlEscaped() + "<br>" +
                       (progress.goal_reached
                            ? to_qt(coloured("<b>✓ Reached.</b>", palette.right()))
                            : to_qt(coloured("Not yet. " + html_text(progress.shortfall), palette.muted()))));
    }

    LessonStep step_ = session_.frame().lesson.shown();
    std::optional<int> first_choice_;
    std::vector<QRadioButton*> buttons_;
    QLabel* goal_ = rich_label("goal");
    QLabel* feedback_ = rich_label("feedback");
};

/// Beside the view during a lesson: the step's text, its controls and its tasks, above the way on.
class LessonBar final : public SessionWidget {
public:
    LessonBar(QtSession& session, QLayout* spare_room) : SessionWidget(session) {
        setObjectName("lesson");
        QToolButton* close = icon_button("close", "End the lesson", session.sending(&LessonPlayer::end));
        for (QPushButton* button : {back_, next_}) leave_space_to_the_window(*button);

        setLayout(
            column_of({title_, {page_, 1}, spare_room, row_of({back_, {next_, 1}, close})}, {12, 10, 10, 8}));
        session.follow(changed::lesson, this, &LessonBar::show_step);
        session.follow(changed::style, this, &LessonBar::refresh);
        refresh();
        hide();
    }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter(this).fillRect(width() - 2, 0, 2, height(), palette().color(QPalette::Highlight));
    }

    void refresh() {
        // On a projector the text grows less than the marks do, so that a step still fits on the screen.
        const double growth = std::max(1.14, 0.9 * session_.style().magnification);
        title_->setFont(FigureStyle{{}, growth}.font(true));
        page_->setFont(FigureStyle{{}, growth}.font());
        setFixedWidth(qRound(300 * growth));
    }

    void show_step() {
        if (!catch_up(opening_, frame().lesson.lesson ? frame().opening : 0)) return;
        if (!frame().lesson.lesson) {
            page_->setWidget(new QWidget);
            hide();
            return;
        }
        const Lesson& lesson = *frame().lesson.lesson;
        const int step = frame().lesson.step;
        const LessonStep& shown = lesson.steps[step];
        title_->setText(
            QString("%1  (%2 of %3)")
                .arg(to_qt(lesson.title), QString::number(step + 1), QString::number(lesson.steps.size())));
        QVBoxLayout* column = column_of({caption_label("lesson text", shown.text)}, {0, 2, 4, 0}, 10);
        QWidget* page = holding(column);
        if (!shown.action.empty()) {
            QLabel* action = caption_label("lesson action", "Try: " + shown.action);
            action->setForegroundRole(QPalette::Link);
            column->addWidget(action);
        }
        for (const std::string& name : shown.controls)
            column->addWidget(setting_control(session_, setting_spec(name)));
        column->addWidget(new TaskPanel(session_));
        column->addStretch();
        const bool takes_focus = isHidden() || page_->isAncestorOf(focusWidget());
        page_->setWidget(page);
        back_->setEnabled(step > 0 || neighbour_of(lesson, -1) != nullptr);
        const QString at_the_end = neighbour_of(lesson, 1) ? "Next Lesson" : "Finish";
        next_->setText(step + 1 < std::ssize(lesson.steps) ? "Next" : at_the_end);
        show();
        if (takes_focus) next_->setFocus();
    }

    /// The opening of the step on show, or 0.
    int opening_ = 0;
    QLabel* title_ = plain_label();
    QScrollArea* page_ = static_cast<QScrollArea*>(scrolling(new QWidget));
    QPushButton* back_ = push_button("Back", session_.sending(&LessonPlayer::step_by, -1));
    QPushButton* next_ = named("lesson next", push_button({}, session_.sending(&LessonPlayer::step_by, 1)));
};

}  // namespace

QWidget* lesson_bar(QtSession& session, QLayout* spare_room) {
    return new LessonBar(session, spare_room);
}

}  // namespace plml
