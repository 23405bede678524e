#pragma once

#include "core/base/control.h"
#include "core/io/formats/cells.h"
#include "core/project/read_options.h"

#include <map>
#include <set>

namespace plml {

enum class FileKind { delimited, xlsx, arff, libsvm };

/// What a file itself says that a column holds.
enum class Declared { nothing, category, text, date, label, metadata };

/// A file as named columns of text, before anything is known about their meaning.
struct Table {
    Cells cells;
    std::vector<std::string> names;  ///< Distinct, and never empty.
    std::vector<int> records;        ///< The record in `cells` of each row.
    std::vector<int> row_numbers;    ///< Each row's place among the data rows, counting those skipped.
    int data_rows = 0;               ///< With those skipped.

    FileKind kind = FileKind::delimited;
    FormatOptions format;  ///< What was given or guessed.
    std::vector<std::string> sheets;
    std::set<int> unnamed;  ///< Columns that the header leaves without a name.
    std::map<int, Declared> declarations;
    Warnings warnings;
    /// A warning that would also explain why the table cannot be used.
    std::string likely_fault;

    int rows() const { return static_cast<int>(records.size()); }
    /// A spreadsheet leaves out the empty cells that end a row, so there a short row is no fault.
    bool rows_may_be_short() const { return kind == FileKind::xlsx; }
    int columns() const { return static_cast<int>(names.size()); }
    std::string_view at(int row, int column) const { return cells.at(records[row], column); }
    int line(int row) const { return cells.line(records[row]); }
    Declared declared(int column) const {
        const auto found = declarations.find(column);
        return found == declarations.end() ? Declared::nothing : found->second;
    }
    /// Whether a cell of a column of names has no value.
    bool is_blank(int row, int column) const;
};

/// The cells are readable, but there is no table among them.
class NoTable : public InputError {
public:
    using InputError::InputError;
};

/// Takes the records from `first` on as rows, and warns of those that do not fit the columns.
/// Throws InputError if there is no row.
void collect_rows(Table& table, int first);

/// Gives the columns these names, made distinct and not empty.
void name_columns(Table& table, const std::vector<std::string>& names);

/// A column by its name, then by its name in any case, then by its number from 1.
std::optional<int> find_column(const Table& table, std::string_view name);

}  // namespace plml
