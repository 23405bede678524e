#pragma once

#include "ui/kit/menu.h"
#include "ui/tools/toolbox.h"

namespace plml {

/// `spare_room` goes below the text.
QWidget* lesson_bar(QtSession& session, QLayout* spare_room);

// These add their commands to the menu.
QWidget* shape_bar(const Menu& menu, QtToolbox& toolbox);
QWidget* timeline_bar(const Menu& menu);

}  // namespace plml
