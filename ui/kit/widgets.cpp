#include "ui/kit/widgets.h"

#include "ui/kit/theme.h"

#include <QAbstractItemView>
#include <QMouseEvent>
#include <QScrollArea>

namespace plml {
namespace {

class WheelGuard final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus()) return false;
        event->ignore();
        return true;
    }
};

}  // namespace

QLabel* plain_label(const QString& text, bool muted) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    // A long word of the user's must not widen the panel.
    label->setMinimumWidth(1);
    if (muted) label->setForegroundRole(QPalette::PlaceholderText);
    return label;
}

QLabel* rich_label(const QString& name) {
    QLabel* label = plain_label();
    label->setObjectName(name);
    label->setTextFormat(Qt::RichText);
    return label;
}

void make_bold(QWidget* widget) {
    QFont font;
    font.setBold(true);
    widget->setFont(font);
}

QToolButton* icon_button(const QString& icon, const QString& name) {
    auto* button = new QToolButton;
    button->setIcon(themed_icon(icon));
    button->setAutoRaise(true);
    button->setToolTip(name);
    button->setAccessibleName(name);
    return button;
}

QComboBox* narrow_box(const QString& name) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(4);
    box->view()->setMinimumWidth(220);
    return box;
}

void ignore_wheel_unless_focused(QWidget* widget) {
    widget->setFocusPolicy(Qt::StrongFocus);
    widget->installEventFilter(new WheelGuard(widget));
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

void JumpingSlider::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    // Down first, so that the jump is part of the drag. The style gives the middle button just this
    // behaviour.
    setSliderDown(true);
    QMouseEvent middle(event->type(), event->position(), event->globalPosition(), Qt::MiddleButton,
                       Qt::MiddleButton, event->modifiers());
    QSlider::mousePressEvent(&middle);
    event->accept();
}

void JumpingSlider::mouseReleaseEvent(QMouseEvent* event) {
    QSlider::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton) setSliderDown(false);
}

Section::Section(const QString& title, bool open, QWidget* parent)
    : QWidget(parent), heading_(new QToolButton), body_(new QWidget) {
    heading_->setText(title);
    heading_->setObjectName("section " + title);
    heading_->setAutoRaise(true);
    heading_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    heading_->setIconSize({11, 11});
    heading_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    make_bold(heading_);
    connect(heading_, &QToolButton::clicked, this, [this] { set_open(body_->isHidden()); });
    auto* inner = new QVBoxLayout(body_);
    inner->setContentsMargins(4, 0, 0, 6);
    inner->setSpacing(1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(heading_);
    layout->addWidget(body_);
    set_open(open);
}

void Section::set_open(bool open) {
    heading_->setIcon(themed_icon(open ? "open-section" : "closed-section"));
    heading_->setAccessibleDescription(open ? "open" : "folded");
    body_->setVisible(open);
}

}  // namespace plml
