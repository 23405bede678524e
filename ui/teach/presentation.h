#pragma once

#include "ui/kit/menu.h"

#include <QVBoxLayout>

namespace plml {

/// The window as a projector shows it: on the full screen, magnified, and without its panels.
class Presentation : public QObject {
public:
    /// The arrow keys step through the lesson or the timeline meanwhile. The presenter's bar goes at the top
    /// of `centre`.
    Presentation(const Menu& menu, QVBoxLayout& centre);

    bool is_on() const { return !hidden_.empty(); }
    void turn(bool on);
    /// Shows or hides a panel now, or when the presentation ends.
    void show_panel(QWidget* panel, bool shown);
    bool shows_panel(QWidget* panel) const {
        return !panel->isHidden() || std::ranges::count(hidden_, panel) > 0;
    }

    /// The window's size and place as they are when it is not presenting.
    QByteArray usual_geometry() const { return is_on() ? geometry_before_ : menu_.window.saveGeometry(); }

private:
    Menu menu_;
    QWidget* bar_;
    QAction* action_;
    QList<QAction*> keys_;
    std::vector<QWidget*> hidden_;
    Qt::WindowStates state_before_;
    QByteArray geometry_before_;
};

}  // namespace plml
