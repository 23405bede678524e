#pragma once

#include "ui/document/workspace.h"
#include "ui/widgets/slider_row.h"

namespace plml {

/// A slider whose drags are undoable edits. `edited` gives the project for a value.
SliderRow* editing_row(Workspace& workspace, const SettingSpec& spec,
                       const std::function<Project(double)>& edited);

/// A slider or a choice that shows and changes one setting of the document.
QWidget* setting_control(Workspace& workspace, const SettingSpec& spec);

}  // namespace plml
