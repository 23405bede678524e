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

/// How a column's rows are spread over its values.
struct Tally {
    int rows = 0;
    int filled = 0;
    int distinct = 0;
    int commonest = 0;
};

/// Over a sample of `most_rows`, counting no further than just past `most_values`.
Tally tally(const Table& table, const TableProfile& profile, int column, int most_rows, int most_values);
/// No further than just past the limit of classes.
int count_distinct(const Table& table, const TableProfile& profile, int column);

enum class Role { feature, one_hot, label, ignored, group, id };

struct LabelChoice {
    /// One, or several of 0 and 1 over which the label is spread.
    std::vector<int> columns;
    /// If just one of several such columns was asked for: the others, which would give it away.
    std::vector<int> companions;
    /// The columns that hold classes, the likeliest label first.
    std::vector<int> choices;
    /// If the label was guessed: a column that it could as well have been.
    std::optional<int> other;
    /// Whether so little speaks for the guess that the table may have no label at all.
    bool is_doubtful = false;
    bool may_be_measurement = false;
};

struct ColumnRoles {
    std::vector<Role> roles;
    LabelChoice label;
};

/// What each column is used for: what the options say, and a guess for the rest. Throws InputError.
ColumnRoles choose_roles(const Table& table, const TableProfile& profile, const ColumnOptions& options);

/// Whether a column looks like ids, row numbers, names or the rows' own texts.
bool names_the_rows(const Table& table, const TableProfile& profile, int column);

}  // namespace plml
