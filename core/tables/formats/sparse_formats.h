#pragma once

#include "core/tables/import/table.h"

namespace plml {

// Weka's ARFF, dense or sparse.

bool is_arff(std::string_view text);
Table read_arff(std::string_view text, const Control& control);

// LIBSVM's sparse rows.

bool is_libsvm(std::string_view text);
/// The columns are "label", then "f1", "f2", … by their indices. Absent entries are 0.
Table read_libsvm(std::string_view text, const Control& control);

}  // namespace plml
