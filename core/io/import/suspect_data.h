#pragma once

#include "core/io/import/import.h"

namespace plml {

// What reads without fault, and would still make a model mislead.

/// The rows that sum up others, as a Total under a table does.
std::vector<bool> summary_rows(const Dataset& data);

/// Warns of codes such as −999, and of values far from all others.
void doubt_far_values(Imported& imported);

/// Warns of columns whose every value belongs to one class, as a copy of the label does.
void doubt_give_aways(Imported& imported);

}  // namespace plml
