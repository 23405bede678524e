#pragma once

#include "core/base/matrix.h"
#include "core/tables/import/table.h"

namespace plml {

enum class ColumnKind { numeric, category, empty, row_number, identifier, date, free_text };

std::string_view kind_name(ColumnKind kind);

struct ColumnProfile {
    ColumnKind kind = ColumnKind::numeric;
    char decimal = '.';
    int numbers = 0;
    int missing = 0;  ///< Cells that say that they have no value.
    int texts = 0;    ///< All other cells.
    int first_text_row = -1;
    bool whole = true;  ///< Whether every number is a whole one.

    bool mostly_numbers() const { return numbers > texts; }
};

/// Every cell as a number, NaN where it is none, and what each column seems to be.
struct TableProfile {
    Matrix values;
    std::vector<ColumnProfile> columns;
    char decimal = '.';
    Warnings warnings;
};

/// `likely_decimal` is the mark to assume if the cells themselves do not settle it.
TableProfile profile_table(const Table& table, const Control& control,
                           std::optional<char> likely_decimal = {});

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

}  // namespace plml
