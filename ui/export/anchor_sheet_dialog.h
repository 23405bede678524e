#pragma once

#include "ui/kit/menu.h"

namespace plml {

/// A small map of each anchor's weight, in a dialog. Choosing one shows its field in the window.
void add_anchor_sheet_item(const Menu& menu);

}  // namespace plml
