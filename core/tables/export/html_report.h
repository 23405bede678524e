#pragma once

#include "core/project/analysis.h"

namespace plml {

/// One page that needs no other file. `picture` is a PNG of the window's view, or empty.
std::string html_report(const Project& project, const MethodComparison& comparison,
                        const std::string& command, std::string_view picture = {},
                        const Control& control = {});

}  // namespace plml
