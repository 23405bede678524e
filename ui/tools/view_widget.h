#pragma once

#include "core/interact/view_control.h"
#include "ui/kit/keyboard.h"
#include "ui/tools/toolbox.h"

namespace plml {

inline QPointF to_qt(const Pixel& pixel) {
    return {pixel.x(), pixel.y()};
}

/// A map or a 3D view, which passes the mouse and the keys on to its control.
class ViewWidget : public SessionWidget {
public:
    void zoom(double factor) { control().zoom(factor, {}); }
    QString tooltip_at(QPoint position) { return to_qt(control().tooltip_at({position.x(), position.y()})); }

protected:
    ViewWidget(QtSession& session, QtToolbox& toolbox, QWidget* parent = nullptr);

    virtual ViewControl& control() = 0;
    Viewport viewport() const;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool event(QEvent* event) override;

    KeyboardCue cue_{*this, [this] { update(); }};
};

}  // namespace plml
