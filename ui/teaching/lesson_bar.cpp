#include "ui/teaching/lesson_bar.h"

#include "ui/panels/setting_controls.h"

#include <QPainter>

namespace plml {

LessonBar::LessonBar(Workspace& workspace, QWidget* parent)
    : QFrame(parent),
      workspace_(workspace),
      title_(plain_label()),
      text_(plain_label()),
      action_(plain_label()),
      back_(new QPushButton("Back")),
      next_(new QPushButton),
      side_(new QVBoxLayout) {
    setObjectName("lesson");

    text_->setObjectName("lesson text");
    next_->setObjectName("lesson next");
    action_->setForegroundRole(QPalette::Link);
    auto* words = new QVBoxLayout;
    words->setSpacing(3);
    for (QLabel* label : {title_, text_, action_}) words->addWidget(label);
    words->addStretch();

    QToolButton* close = icon_button("close", "End the lesson");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(back_);
    buttons->addWidget(next_, 1);
    buttons->addWidget(close);
    side_->addLayout(buttons);
    side_->addStretch();
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 8, 6, 6);
    layout->setSpacing(14);
    layout->addLayout(words, 5);
    layout->addLayout(side_, 2);
    connect(back_, &QPushButton::clicked, this, [this] { emit stepped(-1); });
    connect(next_, &QPushButton::clicked, this, [this] { emit stepped(1); });
    connect(close, &QToolButton::clicked, this, &LessonBar::closed);
    connect(&workspace, &Workspace::look_changed, this, &LessonBar::refresh);
    refresh();
    hide();
}

void LessonBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(0, 0, width(), 2, palette().color(QPalette::Highlight));
}

void LessonBar::refresh() {
    const Look larger{{}, 1.14 * workspace_.look().magnification};
    title_->setFont(larger.font(true));
    text_->setFont(larger.font());
    action_->setFont(larger.font());
}

void LessonBar::offer_control(const std::string& name) {
    if (control_) {
        control_->hide();
        control_->deleteLater();
    }
    control_ = name.empty() ? nullptr : setting_control(workspace_, setting_spec(name));
    if (control_) side_->insertWidget(1, control_);
}

void LessonBar::show_step(const Lesson& lesson, int step, const QString& next_text) {
    const LessonStep& shown = lesson.steps[step];
    title_->setText(
        QString("%1  (%2 of %3)")
            .arg(to_qt(lesson.title), QString::number(step + 1), QString::number(lesson.steps.size())));
    text_->setText(to_qt(shown.text));
    action_->setText("Try: " + to_qt(shown.action));
    action_->setVisible(!shown.action.empty());
    back_->setEnabled(step > 0);
    next_->setText(next_text);
    offer_control(shown.control);
    if (!isHidden()) return;
    show();
    next_->setFocus();
}

}  // namespace plml
