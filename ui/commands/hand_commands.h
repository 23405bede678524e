#pragma once

#include "ui/commands/commands.h"

namespace plml {

/// The commands that start shaping a metric by hand. Returns the one that hands over to the learner.
QAction* add_hand_commands(const Shell& shell, QMenu& menu);

}  // namespace plml
