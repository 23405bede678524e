#pragma once

#include "core/base/control.h"
#include "core/tables/import/table.h"

namespace plml {

/// Finds the title rows, the header and the data rows among `table.cells`, obeying `table.format`.
void lay_out_table(Table& table);

/// CSV and its kin, from UTF-8.
Table read_delimited(std::string_view text, const FormatOptions& options, const Control& control);

}  // namespace plml
