#pragma once

#include "ui/kit/qt_session.h"

#include <QComboBox>

namespace plml {

/// A drop-down of all that the points can be coloured by, which follows the view and the data's columns.
QComboBox* colour_choice(QtSession& session);

}  // namespace plml
