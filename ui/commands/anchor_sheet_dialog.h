#pragma once

#include "ui/commands/commands.h"

namespace plml {

/// A small map of each anchor's weight, in a dialog. Choosing one shows its field in the window.
void show_anchor_sheet(const Shell& shell);

}  // namespace plml
