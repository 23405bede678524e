#include "ui/teaching/lesson_bar.h"

#include "ui/panels/setting_controls.h"
#include "ui/widgets/button_keys.h"
#include "ui/widgets/widgets.h"

#include <QPainter>

namespace plml {

LessonBar::LessonBar(Workspace& workspace, AnswerBook& answers)
    : workspace_(workspace),
      answers_(answers),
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

    connect(back_, &QPushButton::clicked, this, [this] { emit stepped(-1); });
    connect(next_, &QPushButton::clicked, this, [this] { emit stepped(1); });
    connect(close, &QToolButton::clicked, this, &LessonBar::closed);
    connect(&workspace, &Workspace::look_changed, this, &LessonBar::refresh);
    refresh();
    hide();
}

void LessonBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(width() - 2, 0, 2, height(), palette().color(QPalette::Highlight));
}

void LessonBar::refresh() {
    // On a projector the text grows less than the marks do, so that a step still fits on the screen.
    const double growth = std::max(1.14, 0.9 * workspace_.look().magnification);
    title_->setFont(Look{{}, growth}.font(true));
    page_->setFont(Look{{}, growth}.font());
    setFixedWidth(qRound(300 * growth));
}

void LessonBar::end() {
    page_->setWidget(new QWidget);
    hide();
}

void LessonBar::show_step(const Lesson& lesson, int step, const QString& next_text) {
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
        column->addWidget(setting_control(workspace_, setting_spec(name)));
    column->addWidget(new TaskPanel(workspace_, answers_, lesson, step));
    column->addStretch();
    const bool takes_focus = isHidden() || page_->isAncestorOf(focusWidget());
    page_->setWidget(page);
    back_->setEnabled(step > 0);
    next_->setText(next_text);
    show();
    if (takes_focus) next_->setFocus();
}

}  // namespace plml
