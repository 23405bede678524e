#pragma once

#include "ui/kit/menu.h"
#include "ui/views/view_area.h"

namespace plml {

/// Zooming, the classes, the projections, the 3D view, and the ways to compare models.
void add_view_items(const Menu& menu, ViewArea& views);

}  // namespace plml
