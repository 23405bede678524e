#pragma once

#include "core/base/matrix.h"
#include "core/io/import/categories.h"

namespace plml {

// A label of numbers, cut into classes. A class starts at its cut, and ends below the next.

/// The cuts that the options name, or else round ones that make classes of about equal size. Missing values
/// are NaN. Throws InputError.
std::vector<double> choose_cuts(const Vector& values, const ColumnOptions& options, const std::string& label);

/// With names such as "below 5", "5 to under 7" and "7 and above".
Categories cut_into_classes(const Vector& values, const std::vector<double>& cuts);

}  // namespace plml
