#pragma once

#include "core/data/dataset.h"
#include "core/io/import/column_roles.h"
#include "core/io/import/read_table.h"

namespace plml {

struct Imported {
    Dataset data;
    Warnings warnings;
    /// What was guessed, in sentences for the user.
    std::vector<std::string> notes;
};

/// Turns a table into a data set. Takes the profile's values. Throws InputError.
Imported import_table(const Table& table, TableProfile profile, const std::vector<Role>& roles,
                      const ColumnOptions& options);
Imported import_table(const Table& table, const ColumnOptions& options, const Control& control = {});

/// A column's cells as they were written.
IdColumn id_column(const Table& table, int column);

enum class LabelNeed { required, optional };

}  // namespace plml
