#pragma once

#include "core/learn/training_result.h"

#include <QString>

namespace plml {

// Numbers, rows and settings, as the window words them.

/// Three significant digits, with no exponent for everyday sizes.
QString short_number(double value, int digits = 3);

/// The method's title, or "By hand" while the user shapes its metrics.
std::string_view shown_title(const Settings& settings, Method method);

/// "99.8%", or for a score on over 1,000 rows, where one row is less than that digit, "99.83%".
QString percent_text(double fraction, Index rows = 0);

/// "Row 12", "Test row 3" or "Painted point 5".
QString row_title(int id);

}  // namespace plml
