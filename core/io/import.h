#pragma once

#include "core/data/dataset.h"
#include "core/io/column_roles.h"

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

/// Reads a second file, whose header may be recognised by the first one's names even if those are numbers.
Table read_table_like(std::string bytes, FormatOptions format, const Schema& schema,
                      const Control& control = {});

enum class LabelNeed { required, optional };

/// Reads a second table with the features and classes of `schema`, matching columns by name, or by position
/// where there are no names. Classes that `schema` lacks are appended. With optional labels, every row is
/// kept.
Imported import_like(const Table& table, const Schema& schema, const ColumnOptions& options, LabelNeed need,
                     const Control& control = {});

}  // namespace plml
