#pragma once

#include "core/tables/import/table.h"

namespace plml {

/// Removes the first line from `text` and returns it, without its line end.
std::string_view take_line(std::string_view& text);

/// CSV and its kin, from UTF-8.
Table read_delimited(std::string_view text, const FormatOptions& options, const Control& control);

}  // namespace plml
