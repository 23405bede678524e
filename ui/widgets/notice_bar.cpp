#include "ui/widgets/notice_bar.h"

#include "ui/widgets/widgets.h"

#include <QPainter>
#include <QPushButton>

namespace plml {

NoticeBar::NoticeBar(QWidget* parent) : QFrame(parent), label_(plain_label()), buttons_(new QHBoxLayout) {
    setObjectName("notice");
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QToolButton* dismiss = icon_button("close", "Dismiss");
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 3, 3, 3);
    layout->addWidget(label_, 1);
    layout->addLayout(buttons_);
    layout->addWidget(dismiss);
    hide();
}

void NoticeBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(),
                            tone_ == Tone::error ? QColor(230, 50, 60, 45) : QColor(50, 140, 220, 45));
}

int NoticeBar::tell(Tone tone, const QString& text, const std::vector<Button>& buttons) {
    tone_ = tone;
    update();
    label_->setText(text);
    while (const QLayoutItem* item = buttons_->takeAt(0)) {
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    for (const Button& button : buttons) {
        auto* widget = new QPushButton(button.text);
        // Queued, since what it runs may replace this very button.
        connect(
            widget, &QPushButton::clicked, this,
            [this, run = button.run] {
                hide();
                run();
            },
            Qt::QueuedConnection);
        buttons_->addWidget(widget);
    }
    show();
    return ++told_;
}

}  // namespace plml
