#pragma once

#include "core/tables/import/columns.h"

namespace plml {

/// The label that the options name, or else the likeliest. `spoken_for` are the columns that have another
/// use. Throws InputError.
LabelChoice choose_label(const Table& table, const TableProfile& profile, const ColumnOptions& options,
                         const std::set<int>& spoken_for);

/// A cell of 0 or 1, which may be written as a truth value. NaN for any other.
double flag_in(const Table& table, const TableProfile& profile, int row, int column);

}  // namespace plml
