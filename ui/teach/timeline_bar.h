#pragma once

#include "ui/kit/menu.h"
#include "ui/kit/qt_session.h"

#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace plml {

/// Under the view while the timeline is open: its controls, and the formula of the stage on show.
class TimelineBar : public SessionWidget {
public:
    /// Adds its commands to the menu.
    explicit TimelineBar(const Menu& menu);

private:
    void refresh();

    QSlider* position_;
    QLabel* stage_;
    QLabel* formula_;
    QString hovered_;
    QAction* play_ = nullptr;
    bool playing_ = false;
};

}  // namespace plml
