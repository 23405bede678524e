#pragma once

#include "core/project/analysis.h"

namespace plml {

/// One word for a POSIX shell, quoted if need be.
std::string shell_word(std::string_view text);

/// The flags that turn `implied` into `settings`.
std::string settings_flags(const Settings& settings, const Settings& implied);

/// Whether the source and flags alone give the project's data and anchors. If not, it must be saved first.
bool reproducible_from_source(const Project& project);

enum class Folders { named, omitted };

/// The shell line that runs `plml <command>` on the project's data with its settings. `saved_path` is used
/// where the source will not do. `with_split` adds the held-out share.
std::string command_text(std::string_view command, const Project& project, const Path& saved_path,
                         bool with_split = true, Folders folders = Folders::named);

/// The line that repeats a comparison, without folders.
std::string comparison_command(const Project& project, const ComparisonOptions& options,
                               const Path& saved_path);

}  // namespace plml
