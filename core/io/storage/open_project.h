#pragma once

#include "core/io/import/import.h"
#include "core/project/project.h"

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
    std::optional<double> holdout;
    /// Whether, unless told otherwise, a file gets the usual split and a project keeps its own. If not, all
    /// rows train.
    bool split_by_default = false;
    /// Whether a data file gets the settings that its size calls for, its categories used and its ids
    /// carried. What
    /// `settings` and `options` say still wins.
    bool adaptive = false;
    /// Shows the rows as pictures, and scales uniformly unless `settings` says otherwise.
    std::optional<ImageShape> image;
    /// What a data file or an example starts with, before `settings`.
    Settings base_settings;
    /// By name, as text.
    std::vector<std::pair<std::string, std::string>> settings;
    std::string anchors_path;

    /// The options, with what `adaptive` adds.
    ReadOptions read_options() const;
    /// The content, or else what the file holds.
    std::string read(const Control& control) const;
};

/// Opens a data file, a project file or an example. Errors start with the name of the file at fault.
Saved open_project(const OpenRequest& request, const Control& control = {});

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
