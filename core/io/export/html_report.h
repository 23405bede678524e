#pragma once

#include "core/project/analysis.h"

namespace plml {

/// The shell line that repeats a comparison. `saved_path` is as for `command_text`.
std::string comparison_command(const Project& project, const ComparisonOptions& options,
                               const std::string& saved_path);

/// One page that needs no other file. `picture` is a PNG of the window's view, or empty.
std::string html_report(const Project& project, const MethodComparison& comparison,
                        const std::string& command, std::string_view picture = {},
                        const Control& control = {});

}  // namespace plml
