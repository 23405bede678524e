#pragma once

#include "core/base/matrix.h"
#include "core/tables/import/table.h"

namespace plml {

/// A column of text as a list of names and, for each row, which one it has.
struct Categories {
    std::vector<std::string> names;   ///< Numbers in their order, then words in theirs.
    std::vector<int> codes;           ///< -1 where the cell is missing.
    std::vector<std::string> merged;  ///< The spellings that were merged into a commoner one.
};

/// 1.0 is named 1. Unless `keep_case`, all numbers of equal value are one name, and so are words that differ
/// only in case; single letters never are. A name that an `earlier` table had, or that the column declares,
/// keeps its spelling.
Categories read_categories(const Table& table, int column, char decimal, bool keep_case,
                           const std::vector<std::string>& earlier = {});

// A label of numbers, cut into classes. A class starts at its cut, and ends below the next.

/// The cuts that the options name, or else round ones that make classes of about equal size. Missing values
/// are NaN. Throws InputError.
std::vector<double> choose_cuts(const Vector& values, const ColumnOptions& options, const std::string& label);

/// With names such as "below 5", "5 to under 7" and "7 and above".
Categories cut_into_classes(const Vector& values, const std::vector<double>& cuts);

}  // namespace plml
