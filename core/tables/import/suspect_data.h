#pragma once

#include "core/tables/import/import.h"

namespace plml {

// What reads without fault, and would still make a model mislead.

/// The rows that sum up others, as a Total under a table does.
std::vector<bool> summary_rows(const Dataset& data);

/// Warns of values far from all others. With `finds_codes`, one that repeats, as −999 does, becomes a code of
/// its feature. The cells that hold a code become missing.
void handle_outliers(Imported& imported, const FormatOptions& format, bool finds_codes);

/// Leaves out the columns that only recode the label, unless they were asked for. Warns of any others whose
/// every value belongs to one class.
void handle_give_aways(Imported& imported, const std::set<std::string>& asked_for);

}  // namespace plml
