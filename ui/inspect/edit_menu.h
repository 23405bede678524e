#pragma once

#include "ui/kit/menu.h"

namespace plml {

/// Undo and redo, and what can be done with the selected rows.
void add_edit_items(const Menu& menu);

/// The selected rows of the data, and then those of the test file, as CSV.
void write_selection(const Frame& frame, const Path& path);

}  // namespace plml
