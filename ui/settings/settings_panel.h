#pragma once

#include "ui/kit/qt_session.h"
#include "ui/kit/slider_row.h"

namespace plml {

/// A slider whose drags are undoable edits. `edited` gives the project for a value.
SliderRow* editing_row(QtSession& session, const SettingSpec& spec,
                       const std::function<Project(double)>& edited, const SettingSpec* emphasised = nullptr);

/// A slider or a choice that shows and changes one setting of the document.
QWidget* setting_control(QtSession& session, const SettingSpec& spec);

/// The settings of the data, which are not the model's.
SettingSpec points_spec();
SettingSpec noise_spec();
SettingSpec holdout_spec();

/// `below_name` is a control for the data that needs more than the session.
QWidget* settings_panel(QtSession& session, QWidget* below_name);

}  // namespace plml
