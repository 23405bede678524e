#pragma once

#include "ui/kit/qt_session.h"
#include "ui/kit/slider_row.h"

namespace plml {

/// A row whose drag is one step of the history.
SliderRow* editing_row(QtSession& session, const Slider& slider);
/// Shows the value of such a row, or hides the row if the project has none.
void show_slider(SliderRow& row, const Frame& frame);

/// A slider or a choice that shows and changes one setting of the document.
QWidget* setting_control(QtSession& session, const SettingSpec& spec);

/// `below_name` is a control for the data that needs more than the session.
QWidget* settings_panel(QtSession& session, QWidget* below_name);

}  // namespace plml
