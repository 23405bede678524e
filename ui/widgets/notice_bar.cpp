#include "ui/widgets/notice_bar.h"

#include "ui/style/look.h"
#include "ui/style/texts.h"
#include "ui/widgets/widgets.h"

#include <QPainter>
#include <QPushButton>

namespace plml {
namespace {

/// Painted anew each time, so that it follows the theme.
class WarningSign final : public QWidget {
public:
    WarningSign() { setFixedSize(16, 16); }

private:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        themed_icon("warning").paint(&painter, rect());
    }
};

}  // namespace

NoticeBar::NoticeBar(QWidget* parent)
    : QFrame(parent), label_(plain_label()), buttons_(new QHBoxLayout), questions_(new QGridLayout) {
    setObjectName("notice");
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton* dismiss = icon_button("close", "Dismiss");
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    auto* first_line = new QHBoxLayout;
    first_line->addWidget(label_, 1);
    first_line->addLayout(buttons_);
    first_line->addWidget(dismiss);
    questions_->setColumnStretch(1, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 3, 3, 3);
    layout->setSpacing(3);
    layout->addLayout(first_line);
    layout->addLayout(questions_);
    hide();
}

void NoticeBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(),
                            tone_ == Tone::error ? QColor(230, 50, 60, 45) : QColor(50, 140, 220, 45));
}

QWidget* NoticeBar::make_button(const Button& button) {
    auto* widget = new QPushButton(button.text);
    // Queued, since what it runs may replace this very button.
    connect(
        widget, &QPushButton::clicked, this,
        [this, run = button.run] {
            hide();
            run();
        },
        Qt::QueuedConnection);
    return widget;
}

int NoticeBar::tell(Tone tone, const QString& text, const std::vector<Button>& buttons,
                    const std::vector<Question>& questions) {
    tone_ = tone;
    update();
    label_->setText(text);
    for (QLayout* layout : std::initializer_list<QLayout*>{buttons_, questions_}) {
        while (const QLayoutItem* item = layout->takeAt(0)) {
            item->widget()->hide();
            item->widget()->deleteLater();
            delete item;
        }
    }
    for (const Button& button : buttons) buttons_->addWidget(make_button(button));
    for (int line = 0; line < std::ssize(questions); ++line) {
        questions_->addWidget(new WarningSign, line, 0);
        questions_->addWidget(plain_label(questions[line].text), line, 1);
        questions_->addWidget(make_button(questions[line].button), line, 2);
    }
    show();
    return ++told_;
}

}  // namespace plml
