#pragma once

#include "ui/kit/menu.h"
#include "ui/tools/toolbox.h"

namespace plml {

// Each adds its commands to the menu.
QWidget* shape_bar(const Menu& menu, Toolbox& toolbox);
QWidget* timeline_bar(const Menu& menu);

}  // namespace plml
