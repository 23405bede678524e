#pragma once

#include "ui/commands/commands.h"

namespace plml {

/// The View menu's ways to show rows: the projection, the close-up and pictures.
void add_projection_commands(const Shell& shell, QMenu& menu);

/// A submenu that hides and shows classes, and trains on the shown ones.
void add_class_menu(const Shell& shell, QMenu& menu);

/// Shows the rows as pictures, and scales all pixels alike, as --image does.
void show_rows_as_images(Workspace& workspace, ImageShape shape);

}  // namespace plml
