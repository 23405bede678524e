#pragma once

#include "ui/kit/qt_session.h"

namespace plml {

QWidget* scores_panel(QtSession& session);
QWidget* convergence_panel(QtSession& session);
QWidget* inspector(QtSession& session);
/// Under a field that filters its rows.
QWidget* data_table(QtSession& session);

}  // namespace plml
