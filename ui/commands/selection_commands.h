#pragma once

#include "ui/commands/commands.h"

namespace plml {

/// What can be done with the selected rows: delete, relabel, hide, export or train on them.
void add_selection_commands(const Shell& shell, QMenu& menu);

/// The selected rows of the data, and then those of the test file, as CSV. Throws what goes wrong.
void write_selection(const Document& document, const QString& path);

}  // namespace plml
