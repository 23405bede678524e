#pragma once

#include "core/io/import/column_profile.h"

namespace plml {

enum class Role { feature, one_hot, label, ignored, group, id };

struct ColumnRoles {
    std::vector<Role> roles;
    /// The columns that hold classes, the likeliest label first.
    std::vector<int> label_choices;
    /// If the label was guessed: a column that it could as well have been.
    std::optional<int> other_label;
    bool label_may_be_measurement = false;
};

/// What each column is used for: what the options say, and a guess for the rest. Throws InputError.
ColumnRoles choose_roles(const Table& table, const TableProfile& profile, const ColumnOptions& options);

/// Whether a column looks like ids, row numbers or names.
bool names_the_rows(const Table& table, const TableProfile& profile, int column);

/// The same as `find_column`, but throws InputError, listing the columns, if there is none.
int require_column(const Table& table, std::string_view name);
/// The same for lists of names between commas. A name with commas in it is taken whole if there is such a
/// column.
std::set<int> columns_named(const Table& table, const std::vector<std::string>& lists);

}  // namespace plml
