#pragma once

#include "core/data/dataset.h"
#include "core/tables/import/columns.h"

namespace plml {

struct Imported {
    Dataset data;
    Warnings warnings;
    /// What was guessed, in sentences for the user.
    std::vector<std::string> notes;
    std::vector<Ambiguity> ambiguities;
    std::vector<std::string> label_choices;

    /// Warns, and offers the remedy that `advice` speaks of.
    void note(Remedy remedy, std::vector<std::string> subjects, const std::string& text, const char* advice) {
        warnings.push_back({text + " " + advice, {std::string(option_for(remedy))}});
        ambiguities.push_back({text, remedy, std::move(subjects)});
    }
};

/// Turns a table into a data set. Takes the profile's values. Throws InputError.
Imported import_table(const Table& table, TableProfile profile, const ColumnRoles& chosen,
                      const ColumnOptions& options);

/// A column's cells as they were written.
IdColumn id_column(const Table& table, int column);

enum class LabelNeed { required, optional };

// Test rows, rows to predict and anchors are second files, which must be read as the first one was.

/// Reads a second table with the features and classes of `schema`, matching columns by name, or by position
/// where there are no names. Classes that `schema` lacks are appended. With optional labels, every row with
/// a value is kept, and so are the table's own ids.
Imported import_like(const Table& table, const Schema& schema, const ReadOptions& first, LabelNeed need,
                     const Control& control = {});

}  // namespace plml
