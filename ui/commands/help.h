#pragma once

#include "ui/commands/commands.h"

namespace plml {

void add_help_commands(const Shell& shell, QMenu& menu);

}  // namespace plml
