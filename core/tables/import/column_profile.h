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

/// How many different values a column has, counting no further than just past the limit of classes.
int count_distinct(const Table& table, const TableProfile& profile, int column);

/// The lower-case words of a name, split at spaces, punctuation and changes of case.
std::vector<std::string> name_words(std::string_view name);

}  // namespace plml
