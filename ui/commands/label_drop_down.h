#pragma once

#include "ui/commands/file_commands.h"

namespace plml {

/// A drop-down that shows the label column, and reads the table again with another.
QWidget* label_drop_down(Workspace& workspace, FileCommands& files);

}  // namespace plml
