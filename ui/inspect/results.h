#pragma once

#include "ui/kit/qt_session.h"

namespace plml {

/// The scores, above a tab for the layers and the solvers, and one for the inspector.
QWidget* results_panel(QtSession& session);
QWidget* inspector(QtSession& session);
/// Under a field that filters its rows.
QWidget* data_table(QtSession& session);

}  // namespace plml
