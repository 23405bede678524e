#pragma once

#include "ui/kit/qt_session.h"
#include "ui/kit/slider_row.h"

namespace plml {

/// A slider whose drags are undoable edits. `edited` gives the project for a value.
SliderRow* editing_row(QtSession& session, const SettingSpec& spec,
                       const std::function<Project(double)>& edited, const SettingSpec* emphasised = nullptr);

/// A slider or a choice that shows and changes one setting of the document.
QWidget* setting_control(QtSession& session, const SettingSpec& spec);

}  // namespace plml
