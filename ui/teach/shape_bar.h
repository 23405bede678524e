#pragma once

#include "ui/kit/qt_session.h"
#include "ui/kit/slider_row.h"
#include "ui/tools/toolbox.h"

#include <QAction>
#include <QLabel>

namespace plml {

/// Under the map while a metric is shaped by hand: the chosen ellipse as sliders, as a matrix, and as a
/// distance.
class ShapeBar : public SessionWidget {
public:
    /// Adds its commands to the menu.
    ShapeBar(const Menu& menu, Toolbox& toolbox);

private:
    Index chosen() const;
    void refresh();

    std::vector<std::pair<SliderRow*, double HandEllipse::*>> rows_;
    QLabel* numbers_;
    QList<QAction*> actions_;
};

}  // namespace plml
