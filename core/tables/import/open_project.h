#pragma once

#include "core/project/project.h"
#include "core/storage/files.h"
#include "core/tables/import/import.h"

namespace plml {

/// What to open, and what to change in it. Both programs' flags end up here.
struct OpenRequest {
    Path path;
    /// If set, this is read, and `path` only names it.
    std::shared_ptr<const std::string> content;
    /// The same for a table that has been read, or was never a file.
    std::shared_ptr<const Table> table;
    /// A file with the classes, and a row for each of the table's. The content is as for the table.
    Path labels_path;
    std::shared_ptr<const std::string> labels_content;
    std::optional<ExampleChoice> example;
    ReadOptions options;
    /// If not empty, just these classes, by name.
    std::vector<std::string> classes;
    Path test_path;
    std::string test_sheet;
    Path test_labels_path;
    /// If not given, a project keeps its own split, and all rows of a table train.
    std::optional<double> holdout;
    /// Shows the rows as pictures, and scales uniformly unless `settings` says otherwise.
    std::optional<ImageShape> image;
    SettingTexts settings;
    Path anchors_path;

    /// All the files that it reads, some of them empty.
    std::vector<Path> inputs() const {
        return {path, labels_path, test_path, test_labels_path, anchors_path};
    }
};

Option labels_option(OpenRequest& open);
/// The options that choose the rows to score on.
std::vector<Option> scoring_options(OpenRequest& open);

/// The request that reads the project's table again, with its options, its split and the settings that were
/// changed.
OpenRequest request_for(const Project& project);

/// Opens a data file, a project file or an example. Errors start with the name of the file at fault.
ProjectFile open_project(const OpenRequest& request, const Control& control = {});

/// The same for the window, which always shows a score: a table with nothing to be scored on gets the usual
/// split.
ProjectFile open_with_split(const OpenRequest& request, const Control& control = {});

/// A project file and nothing else, as it was saved.
ProjectFile load_project(const Path& path, const Control& control = {});

/// Replaces the project's split by the rows of another file. An empty `sheet` is guessed.
Project with_test_file(Project project, const Path& path, const std::string& sheet, const Path& labels = {},
                       const Control& control = {});

enum class SourceState { same, changed, gone };

/// Whether the data file and any test file still hold what was read. A project of format 1 cannot tell a
/// change.
SourceState source_state(const Source& source, const Control& control = {});

/// Guesses what the options leave open, and turns the table into a data set. Throws InputError.
Imported import_table(const Table& table, const ColumnOptions& options, const Control& control = {});

/// Reads a second file, whose header may be recognised by the first one's names even if those are numbers.
Table read_table_like(std::string bytes, FormatOptions format, const Schema& schema,
                      const Control& control = {});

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
    ImportPreview preview(const OpenRequest& request, const Control& control);

private:
    std::optional<FormatOptions> format_;
    Table table_;
};

/// Reads a file of rows that need no labels, with the project's features, and hands them to `use`. An error
/// in either starts with the name of the file.
void read_unlabelled(const Path& path, const FormatOptions& format, const Project& project,
                     const Control& control, const std::function<void(const Table&, Imported)>& use);

}  // namespace plml
