#pragma once

#include "core/io/formats/table.h"

// The two text formats of the machine learning world: Weka's ARFF and LIBSVM's sparse rows.
namespace plml {

bool is_arff(std::string_view text);
Table read_arff(std::string_view text, const Control& control);

bool is_libsvm(std::string_view text);
/// The columns are "label", then "f1", "f2", … by their indices. Absent entries are 0.
Table read_libsvm(std::string_view text, const Control& control);

}  // namespace plml
