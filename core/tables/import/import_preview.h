#pragma once
#include "core/tables/import/import.h"

namespace plml {

/// How a file would be read, in as much detail as there is even if reading it would fail.
struct ImportPreview {
    struct Column {
        std::string name;
        ColumnKind kind = ColumnKind::numeric;
        Role role = Role::ignored;
        int missing = 0;
        std::vector<std::string> first_cells;
        bool names_the_rows = false;
    };

    FormatOptions format;  ///< As given or guessed.
    std::vector<std::string> sheets;
    std::vector<Column> columns;
    std::string summary;  ///< Rows, features and class sizes.
    Warnings warnings;
    std::string problem;  ///< Why it cannot be opened so, if it cannot.
};

/// Keeps the table between previews, so that changing a column's role reads nothing again. For one thread.
class ImportPreviewer {
public:
    /// `read` gives the file's bytes.
    ImportPreview preview(const std::function<std::string()>& read, const ReadOptions& options,
                          const Control& control);

private:
    std::optional<FormatOptions> format_;
    Table table_;
};

}  // namespace plml
