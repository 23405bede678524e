#include "ui/teach/lesson_bar.h"

#include "ui/kit/button_keys.h"
#include "ui/kit/widgets.h"
#include "ui/settings/setting_controls.h"

#include <QPainter>

namespace plml {

LessonBar::LessonBar(QtSession& session)
    : session_(session),

      title_(plain_label()),
      page_(static_cast<QScrollArea*>(scrolling(new QWidget))),
      back_(push_button("Back", session.sending(&LessonPlayer::step_by, -1))),
      next_(named("lesson next", push_button({}, session.sending(&LessonPlayer::step_by, 1)))) {
    setObjectName("lesson");
    QToolButton* close = icon_button("close", "End the lesson", session.sending(&LessonPlayer::end));
    for (QPushButton* button : {back_, next_}) leave_space_to_the_window(*button);

    setLayout(
        column_of({title_, {page_, 1}, spare_room_, row_of({back_, {next_, 1}, close})}, {12, 10, 10, 8}));
    session.follow(changed::lesson, this, &LessonBar::show_step);
    session.follow(changed::style, this, &LessonBar::refresh);
    refresh();
    hide();
}

void LessonBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(width() - 2, 0, 2, height(), palette().color(QPalette::Highlight));
}

void LessonBar::refresh() {
    // On a projector the text grows less than the marks do, so that a step still fits on the screen.
    const double growth = std::max(1.14, 0.9 * session_.style().magnification);
    title_->setFont(FigureStyle{{}, growth}.font(true));
    page_->setFont(FigureStyle{{}, growth}.font());
    setFixedWidth(qRound(300 * growth));
}

void LessonBar::show_step() {
    const Frame& frame = session_.frame();
    if (!catch_up(opening_, frame.lesson.lesson ? frame.opening : 0)) return;
    if (!frame.lesson.lesson) {
        page_->setWidget(new QWidget);
        hide();
        return;
    }
    const Lesson& lesson = *frame.lesson.lesson;
    const int step = frame.lesson.step;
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
    back_->setEnabled(step > 0);
    const QString at_the_end = lesson.next.empty() ? "Finish" : "Next Lesson";
    next_->setText(step + 1 < std::ssize(lesson.steps) ? "Next" : at_the_end);
    show();
    if (takes_focus) next_->setFocus();
}

}  // namespace plml
