#pragma once

#include "ui/commands/commands.h"

namespace plml {

/// The 3D view, and all that applies only there.
void add_volume_commands(const Shell& shell, QMenu& menu);

}  // namespace plml
