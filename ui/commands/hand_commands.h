#pragma once

#include "ui/commands/commands.h"

namespace plml {

/// The commands that start shaping a metric by hand. Returns the two that hand over to the learner, and take
/// it back.
QList<QAction*> add_hand_commands(const Shell& shell, QMenu& menu);

}  // namespace plml
