#pragma once

#include <QWidget>

namespace plml {

/// Lets Space and Enter work the control that has the focus, as they would in a dialog, though Space is also
/// one of the window's shortcuts.
void let_keys_work_buttons(QWidget& window);

/// For a button that holds the focus while the user is told to press Space. Enter still works it.
void leave_space_to_the_window(QWidget& button);

}  // namespace plml
