#pragma once

#include "ui/commands/commands.h"

namespace plml {

void add_edit_commands(const Shell& shell, QMenu& menu);
void add_view_commands(const Shell& shell, QMenu& menu);
void add_tool_commands(const Shell& shell, QMenu& menu);

}  // namespace plml
