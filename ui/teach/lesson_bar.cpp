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
      back_(new QPushButton("Back")),
      next_(new QPushButton) {
    setObjectName("lesson");
    next_->setObjectName("lesson next");
    QToolButton* close = icon_button("close", "End the lesson");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(back_);
    buttons->addWidget(next_, 1);
    buttons->addWidget(close);
    for (QPushButton* button : {back_, next_}) leave_space_to_the_window(*button);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 10, 10, 8);
    column->addWidget(title_);
    column->addWidget(page_, 1);
    column->addLayout(spare_room_);
    column->addLayout(buttons);

    connect(back_, &QPushButton::clicked, this, session.sending(&LessonPlayer::step_by, -1));
    connect(next_, &QPushButton::clicked, this, session.sending(&LessonPlayer::step_by, 1));
    connect(close, &QToolButton::clicked, this, session.sending(&LessonPlayer::end));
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
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(0, 2, 4, 0);
    column->setSpacing(10);
    column->addWidget(caption_label("lesson text", shown.text));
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
