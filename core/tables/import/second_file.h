#pragma once

#include "core/tables/import/import.h"

// Test rows, rows to predict and anchors: files that must be read as the first one was.
namespace plml {

/// Reads a second file, whose header may be recognised by the first one's names even if those are numbers.
Table read_table_like(std::string bytes, FormatOptions format, const Schema& schema,
                      const Control& control = {});

/// Reads a second table with the features and classes of `schema`, matching columns by name, or by position
/// where there are no names. Classes that `schema` lacks are appended. With optional labels, every row with
/// a value is kept, and so are the table's own ids.
Imported import_like(const Table& table, const Schema& schema, const ReadOptions& first, LabelNeed need,
                     const Control& control = {});

}  // namespace plml
