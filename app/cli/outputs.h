#pragma once

#include "app/arguments.h"

namespace plml {

// The files that a command writes.

/// Refuses, before any long work, an output that cannot be written or that would replace an input.
void require_safe_output(const Path& path, const std::vector<Path>& inputs);

/// The same for all files that a command is to write. A project may be saved over itself.
void require_safe_outputs(const CommandArguments& arguments);

/// Writes the project and the tables, as far as the flags ask for them. `saved` must be trained.
void write_model_files(const ProjectFile& saved, const CommandArguments& arguments, const Control& control);

}  // namespace plml
