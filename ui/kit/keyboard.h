#pragma once

#include "ui/kit/theme.h"

#include <QWidget>
#include <functional>

namespace plml {

/// Marks a view that is being worked by keyboard. With a mouse, the mark would only clutter the picture.
class KeyboardCue final : public QObject {
public:
    KeyboardCue(QWidget& view, std::function<void()> redraw);

    /// Both draw nothing while the view is not being worked by keyboard.
    void paint_frame(QPainter& painter, const QRectF& bounds) const;
    void paint_aim(QPainter& painter, QPointF centre, const FigureStyle& style) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::function<void()> redraw_;
    bool shown_ = false;
};

/// Lets Space and Enter work the control that has the focus, as they would in a dialog, though Space is also
/// one of the window's shortcuts.
void let_keys_work_buttons(QWidget& window);

/// For a button that holds the focus while the user is told to press Space. Enter still works it.
void leave_space_to_the_window(QWidget& button);

}  // namespace plml
