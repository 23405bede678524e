#pragma once

#include "ui/commands/commands.h"

namespace plml {

void add_edit_commands(const Shell& shell, QMenu& menu);
void add_view_commands(const Shell& shell, QMenu& menu);
void add_theme_commands(const Shell& shell, QMenu& menu);
void add_tool_commands(const Shell& shell, QMenu& menu);

/// The theme that the user chose, or else the desktop's.
bool prefers_dark();
void set_theme(Workspace& workspace, bool dark);

}  // namespace plml
