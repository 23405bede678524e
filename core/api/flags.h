#pragma once

#include "core/tables/import/open_project.h"

#include <CLI/CLI.hpp>

namespace plml {

/// Values are parsed by our own code, so that messages are alike and the locale plays no part.
void add_flags(CLI::App& app, const std::vector<Option>& options, const std::string& group = "Options");

/// A width and a height, such as 8x8.
std::array<int, 2> parse_sides(const std::string& flag, const std::string& text, Interval allowed);

// The flags that both programs have.
void add_format_flags(CLI::App& app, FormatOptions& format);
void add_data_flags(CLI::App& app, OpenRequest& open);
void add_setting_flags(CLI::App& app, OpenRequest& open);

}  // namespace plml
