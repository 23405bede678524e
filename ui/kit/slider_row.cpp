#include "ui/kit/slider_row.h"

#include "core/base/errors.h"
#include "ui/kit/texts.h"
#include "ui/kit/theme.h"

#include <QKeyEvent>
#include <cmath>

namespace plml {

SliderRow::SliderRow(SettingSpec spec)
    : spec_(std::move(spec)),
      slider_(new JumpingSlider),
      reset_(icon_button("reset", "Reset " + to_qt(spec_.title), [this] { emit chosen(usual_); })),
      heading_(row_of(
          {new QLabel(to_qt(spec_.title)), {plain_label(to_qt(spec_.symbol), true), 1}, reset_, field_}, {},
          4)) {
    const QString title = to_qt(spec_.title);
    setObjectName(to_qt(spec_.name));
    setToolTip(plain_tooltip(to_qt(spec_.help)));
    slider_->setAccessibleName(title);
    slider_->setAccessibleDescription(to_qt(spec_.help));
    slider_->setRange(0, stops_.last());
    slider_->setPageStep(std::max(1, stops_.last() / 10));
    ignore_wheel_unless_focused(slider_);
    field_->setAccessibleName(title + " value");
    field_->setAlignment(Qt::AlignRight);
    field_->setFrame(false);
    field_->installEventFilter(this);
    field_->setFixedSize(fontMetrics().horizontalAdvance("0.000000"), fontMetrics().height() + 3);
    reset_->setIconSize({11, 11});
    reset_->setFixedSize(17, 17);
    QSizePolicy policy = reset_->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    reset_->setSizePolicy(policy);

    setLayout(column_of({heading_, slider_}, {0, 1, 0, 1}, 0));
    if (spec_.slider.high == 0) slider_->hide();

    connect(slider_, &QSlider::valueChanged, this, &SliderRow::choose_position);
    connect(slider_, &QSlider::sliderPressed, this, &SliderRow::drag_started);
    connect(slider_, &QSlider::sliderReleased, this, &SliderRow::drag_ended);
    connect(field_, &QLineEdit::editingFinished, this, &SliderRow::choose_text);
}

void SliderRow::add_button(QToolButton* button) {
    button->setIconSize({13, 13});
    button->setFixedSize(17, 17);
    heading_->insertWidget(3, button);
    setTabOrder(reset_, button);
}

void SliderRow::add_strip(QWidget* strip) {
    layout()->addWidget(strip);
}

double SliderRow::place_of(double value) const {
    return static_cast<double>(stops_.position_of(value)) / stops_.last();
}

void SliderRow::show_value(double value, double usual) {
    value_ = value;
    usual_ = usual;
    const QSignalBlocker quiet(slider_);
    // Several stops can round to one whole number, and an arrow key must be able to get past them.
    if (stops_.value_at(slider_->value()) != value) slider_->setValue(stops_.position_of(value));
    field_->setText(to_qt(spec_.text(value)));
    field_->setCursorPosition(0);
    reset_->setVisible(value != usual);
}

void SliderRow::choose_position(int position) {
    if (stops_.value_at(position) != value_) emit chosen(stops_.value_at(position));
}

void SliderRow::choose_text() {
    if (!field_->isModified()) return;
    const std::string typed = field_->text().toStdString();
    show_value(value_, usual_);
    try {
        emit chosen(typed_value(spec_, typed));
    } catch (const InputError& error) {
        emit refused(error.what());
    }
}

/// A text field would take the window's shortcuts, such as Ctrl+E, for editing keys. It keeps only the usual
/// ones, and undo and redo only until its value is entered.
bool SliderRow::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride) return false;
    const auto* key = static_cast<QKeyEvent*>(event);
    if (!key->modifiers().testFlag(Qt::ControlModifier) || key->key() < Qt::Key_A || key->key() > Qt::Key_Z)
        return false;
    if (QStringView(field_->isModified() ? u"ACVXYZ" : u"ACVX").contains(QChar(key->key()))) return false;
    choose_text();
    return true;
}

}  // namespace plml
