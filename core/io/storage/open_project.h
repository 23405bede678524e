#pragma once

#include "core/io/import/import.h"
#include "core/project/defaults.h"

namespace plml {

/// What to open, and what to change in it. Both programs' flags end up here.
struct OpenRequest {
    std::string path;
    /// If set, this is read, and `path` only names it.
    std::shared_ptr<const std::string> content;
    std::optional<ExampleChoice> example;
    ReadOptions options;
    /// If not empty, just these classes, by name.
    std::vector<std::string> classes;
    std::string test_path;
    std::string test_sheet;
    /// If not given, a project keeps its own split, and all rows of a table train.
    std::optional<double> holdout;
    /// Shows the rows as pictures, and scales uniformly unless `settings` says otherwise.
    std::optional<ImageShape> image;
    SettingTexts settings;
    std::string anchors_path;

    /// The content, or else what the file holds.
    std::string read(const Control& control) const;
};

/// Opens a data file, a project file or an example. Errors start with the name of the file at fault.
Saved open_project(const OpenRequest& request, const Control& control = {});

/// The same for the window, which always shows a score: a table with nothing to be scored on gets the usual
/// split.
Saved open_with_split(const OpenRequest& request, const Control& control = {});

/// A project file and nothing else, as it was saved.
Saved load_project(const std::string& path, const Control& control = {});

/// Replaces the project's split by the rows of another file. An empty `sheet` is guessed.
Project with_test_file(Project project, const std::string& path, const std::string& sheet,
                       const Control& control = {});

enum class SourceState { same, changed, gone };

/// Whether the data file and any test file still hold what was read. A project of format 1 cannot tell a
/// change.
SourceState source_state(const Source& source, const Control& control = {});

/// Runs `read`, and puts the file's name in front of any InputError.
void blaming_file(const std::string& path, const std::function<void()>& read);

}  // namespace plml
