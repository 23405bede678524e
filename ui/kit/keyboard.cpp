#include "ui/kit/keyboard.h"

#include "ui/kit/heat_map.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QKeyEvent>
#include <QPainter>
#include <utility>

namespace plml {
namespace {

/// Whether the cue should show after this event, if it has a say.
std::optional<bool> verdict_of(const QEvent& event) {
    switch (event.type()) {
        case QEvent::FocusIn: {
            const Qt::FocusReason reason = static_cast<const QFocusEvent&>(event).reason();
            return reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason;
        }
        case QEvent::KeyPress: {
            const int key = static_cast<const QKeyEvent&>(event).key();
            const bool steers =
                (key >= Qt::Key_Left && key <= Qt::Key_Down) || key == Qt::Key_Return || key == Qt::Key_Enter;
            return steers ? std::optional(true) : std::nullopt;
        }
        case QEvent::FocusOut:
        case QEvent::MouseButtonPress: return false;
        default: return std::nullopt;
    }
}

constexpr const char* leaves_space = "leaves space";

/// Sees the keys that the focused control has passed up to the window.
class ButtonKeys final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) return false;
        QWidget* focused = static_cast<QWidget*>(watched)->focusWidget();
        auto* button = qobject_cast<QAbstractButton*>(focused);
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (event->type() == QEvent::ShortcutOverride) {
            const bool wants_space = (button && !button->property(leaves_space).toBool()) ||
                                     (qobject_cast<QComboBox*>(focused) || qobject_cast<HeatMap*>(focused));
            if (key != Qt::Key_Space || !wants_space) return false;
            event->accept();
            return true;
        }
        if (!button || (key != Qt::Key_Return && key != Qt::Key_Enter)) return false;
        button->click();
        return true;
    }
};

}  // namespace

KeyboardCue::KeyboardCue(QWidget& view, std::function<void()> redraw) : redraw_(std::move(redraw)) {
    view.installEventFilter(this);
}

bool KeyboardCue::eventFilter(QObject* /*watched*/, QEvent* event) {
    const bool wanted = verdict_of(*event).value_or(shown_);
    if (std::exchange(shown_, wanted) != wanted) redraw_();
    return false;
}

void KeyboardCue::paint_frame(QPainter& painter, const QRectF& bounds) const {
    if (!shown_) return;
    painter.setPen(QPen(QApplication::palette().color(QPalette::Highlight), 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(bounds.adjusted(1, 1, -1, -1));
}

void KeyboardCue::paint_aim(QPainter& painter, QPointF centre, const FigureStyle& style) const {
    if (!shown_) return;
    for (const QPen& pen :
         {QPen(to_color(style.palette.paper()), 4), QPen(to_color(style.palette.ink()), 1.5)}) {
        painter.setPen(pen);
        for (const QPointF direction : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)})
            painter.drawLine(centre + 5 * direction, centre + 14 * direction);
    }
}

void leave_space_to_the_window(QWidget& button) {
    button.setProperty(leaves_space, true);
}

void let_keys_work_buttons(QWidget& window) {
    window.installEventFilter(new ButtonKeys(&window));
}

}  // namespace plml
