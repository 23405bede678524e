#pragma once

#include "core/tables/import/table.h"

namespace plml {

bool is_workbook(std::string_view zip);

/// Reads the chosen sheet, or else the first visible one that holds a table. Formulas give their stored
/// results. `lay_out` finds the table among a sheet's cells, or throws NoTable.
Table read_xlsx(std::string_view bytes, const FormatOptions& options,
                const std::function<void(Table&)>& lay_out, const Control& control);

std::vector<std::string> sheet_names(std::string_view bytes, const Control& control);

}  // namespace plml
