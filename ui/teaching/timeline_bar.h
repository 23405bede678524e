#pragma once

#include "ui/document/workspace.h"

#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace plml {

/// Under the view while the timeline is open: its controls, and the formula of the stage on show.
class TimelineBar : public QWidget {
public:
    /// The actions become its buttons.
    TimelineBar(Workspace& workspace, const QList<QAction*>& transport, QAction* export_animation,
                QWidget* parent = nullptr);

private:
    void refresh();

    Workspace& workspace_;
    QSlider* position_;
    QLabel* stage_;
    QLabel* formula_;
    QString hovered_;
};

}  // namespace plml
