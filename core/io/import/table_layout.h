#pragma once

#include "core/io/formats/table.h"

namespace plml {

/// The cells are readable, but there is no table among them.
class NoTable : public InputError {
public:
    using InputError::InputError;
};

/// Finds the title rows, the header and the data rows among `table.cells`, obeying `table.format`.
void lay_out_table(Table& table);

/// Takes the records from `first` on as rows, and warns of those that do not fit the columns.
/// Throws InputError if there is no row.
void collect_rows(Table& table, int first);

/// Gives the columns these names, made distinct and not empty.
void name_columns(Table& table, const std::vector<std::string>& names);

}  // namespace plml
