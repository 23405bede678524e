#pragma once

#include "ui/document/workspace.h"
#include "ui/widgets/slider_row.h"

#include <QAction>
#include <QLabel>

namespace plml {

/// Under the map while a metric is shaped by hand: the chosen ellipse as sliders, as a matrix, and as a
/// distance.
class ShapeBar : public QWidget {
public:
    ShapeBar(Workspace& workspace, const QList<QAction*>& actions);

private:
    Index chosen() const;
    void refresh();

    Workspace& workspace_;
    std::vector<std::pair<SliderRow*, double HandEllipse::*>> rows_;
    QLabel* numbers_;
    QList<QAction*> actions_;
};

}  // namespace plml
