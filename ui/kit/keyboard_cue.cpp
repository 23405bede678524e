#include "ui/kit/keyboard_cue.h"

#include <QApplication>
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

}  // namespace plml
