#pragma once

#include "ui/kit/menu.h"
#include "ui/kit/qt_session.h"

// What shows the results and the rows, and acts on those that are selected.

namespace plml {

/// The scores, above a tab for the layers and the solvers, and one for the inspector.
QWidget* results_panel(QtSession& session);
QWidget* inspector(QtSession& session);
/// Under a field that filters its rows.
QWidget* data_table(QtSession& session);

/// Undo and redo, and what can be done with the selected rows.
void add_edit_items(const Menu& menu);

/// The selected rows of the data, and then those of the test file, as CSV.
void write_selection(const Frame& frame, const Path& path);

}  // namespace plml
