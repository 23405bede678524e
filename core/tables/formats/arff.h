#pragma once

#include "core/tables/import/table.h"

namespace plml {

// Weka's ARFF, dense or sparse.

bool is_arff(std::string_view text);
Table read_arff(std::string_view text, const Control& control);

}  // namespace plml
