#pragma once

#include "core/project/view_state.h"

namespace plml {

/// The view, with the layers that show what a setting does. One of them is to show a ghost of the start.
ViewState emphasising(ViewState view, const SettingSpec& setting);
/// The view, with the layers that move during a stage of training.
ViewState emphasising(ViewState view, Stage stage);

}  // namespace plml
