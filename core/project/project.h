#pragma once

#include "core/base/system.h"
#include "core/data/split.h"
#include "core/learn/training_result.h"
#include "core/project/read_options.h"
#include "core/project/view_state.h"

#include <filesystem>
#include <memory>

// What leaves the user's hands holds only what it shows.

namespace plml {

struct ExampleChoice {
    std::string name;
    int points = 0;
    double noise = 0;

    bool operator==(const ExampleChoice&) const = default;
};

/// Where a project's data came from, and what reading it had to say.
struct Source {
    std::string title;
    Path path;         ///< Empty unless the data is from a file.
    Path labels_path;  ///< Empty unless the classes are in a file of their own.
    ReadOptions options;
    /// Of the bytes that were read, the labels included, to notice a change. Empty if they are not known.
    std::string checksum;
    std::string test_checksum;
    std::optional<ExampleChoice> example;
    /// If not empty, the rows of all other classes are left out.
    std::vector<std::string> classes;
    Path test_path;
    Path test_labels_path;
    std::string test_sheet;  ///< Empty if it was guessed.
    /// Whether the points have been changed since, so that the source no longer gives them.
    bool edited = false;
    std::vector<std::string> notes;
    /// The columns that could be the label, the likeliest first.
    std::vector<std::string> label_choices;
    /// What reading the data, the anchors and the test rows had to say.
    Warnings warnings;
    Warnings anchor_warnings;
    Warnings test_warnings;
    /// And what holding rows out had to say.
    Warnings split_warnings;

    std::array<Path*, 4> paths() { return {&path, &labels_path, &test_path, &test_labels_path}; }
    /// All the warnings, each saying which file it is about.
    Warnings all_warnings() const;
    bool operator==(const Source&) const = default;
};

/// All that decides a model and its scores. Cheap to copy, since the large parts are shared and never change.
struct Project {
    Source source;
    std::shared_ptr<const Dataset> data;
    /// Further rows to score on. If there are any, none of `data` is held out.
    std::shared_ptr<const Dataset> test;
    double holdout = 0;
    std::shared_ptr<const HeldOut> held_out;
    Settings settings;
    Matrix pinned_anchors;  ///< In the data's units.
    /// If a search on these rows chose the settings: those that it started from.
    std::optional<Settings> before_tuning;

    Rows training_rows() const { return rows_where(*held_out, false); }
    /// With any that only the test rows have.
    const std::vector<std::string>& all_classes() const {
        return (test && test->schema.classes.size() > data->schema.classes.size() ? test : data)
            ->schema.classes;
    }
    /// Whether a model of one is a model of the other.
    bool trains_like(const Project& other) const;
    bool operator==(const Project& other) const;
};

struct MethodComparison;

/// A record of one training, kept so that the user can come back to it.
struct Run {
    int number = 0;
    Settings settings;
    std::optional<Settings> before_tuning;
    double holdout = 0;
    Matrix pinned_anchors;
    /// Says what the data was, and tells it from other data.
    std::string data;
    std::string scored_on;
    PerMethod<std::optional<double>> accuracies;
    std::string comparison;  ///< Empty if the methods were not compared.
    bool pinned = false;
    /// That comparison in full. Null in a project of format 2.
    std::shared_ptr<const MethodComparison> details;
};

/// What a project file holds.
struct ProjectFile {
    Project project;
    ViewState view;
    std::shared_ptr<const TrainingResult> training;  ///< Null if there is no finished model.
    bool from_project_file = false;
    /// Whether it holds work that is in no file of the user's: it was changed by flags, or recovered.
    bool changed_since = false;
    /// The places of the model's training points on the embedding. Empty if it was not on show.
    Matrix embedding;
    std::vector<Run> runs;
    /// From reading a table just now. They are not saved.
    std::vector<Ambiguity> ambiguities;
};

inline constexpr double usual_holdout = 0.25;
inline constexpr int example_test_points = 2000;

Project project_of(Dataset data, std::string title);
/// An example with its usual size and noise.
ExampleChoice usual_example(std::string_view name);
Project example_project(const ExampleChoice& example, const Settings& settings);
/// Draws other points, keeping the settings, the pinned anchors, and a split or test file.
Project with_example(const Project& old, const ExampleChoice& example);
/// Whether every row was painted.
bool is_painted(const Dataset& data);
/// Painted points take turns, so that the share holds within every stroke.
bool painted_point_is_held_out(int row_number, double share);

/// Replaces the test rows, if any, by a split.
Project with_holdout(Project project, double share);
/// Goes back to an example's own test points, or to the usual split.
Project without_test_file(Project project);
/// A new seed also draws the split, or the example, again.
Project with_settings(Project project, const Settings& settings);
/// Takes the settings that a search on this project found.
Project with_tuned_settings(Project project, const Settings& settings);
/// Keeps the features at these positions, in this order.
Project with_features(Project project, const std::vector<int>& features);

/// The rows that a project is scored on: its test rows, or else its held-out ones. There may be none.
std::shared_ptr<const Dataset> scored_rows(const Project& project);
TrainingResult train_project(const Project& project, const Control& control = {});
/// A project that was saved in the middle of training has no model yet, and is trained for it.
Model model_of(const ProjectFile& saved, const Control& control = {});

/// The view that a project first opens with.
ViewState first_view(const Project& project);

/// Names the project's files as seen from `folder`. One that lies elsewhere, or any if there is no folder,
/// keeps just its name, since the way to it would tell of the user's folders.
Project with_paths_from(Project project, const Path& folder = {});
/// The way back, for a project that was read from that folder.
Project with_full_paths(Project project, const Path& folder);

/// For a lesson, answers, a page or a report: without folders, and with only the ids that the user asked for.
Project for_handing_out(Project project);

// The one place where the settings are decided that nobody has given. Every front end comes through here.

/// By name, as text.
using SettingTexts = std::vector<std::pair<std::string, std::string>>;

Settings table_defaults(const Dataset& data);
/// Examples and painted points are for seeing the plain method, in the geometry that they were drawn in.
inline Settings example_defaults() {
    return {.scale = Scaling::uniform};
}
/// One or the other.
Settings default_settings(const Project& project);
/// A table's default as text, for help that is written before there is a table.
std::string default_text(const SettingSpec& spec);

Settings with_given(Settings settings, const SettingTexts& given);
/// Those that differ from `defaults`.
SettingTexts changed_settings(const Settings& settings, const Settings& defaults);

/// Gives a table that was just read its defaults, except where `given` says otherwise. A note tells of PCA.
Project with_table_defaults(Project project, const SettingTexts& given);

/// The settings in which the two differ, with `own`'s values: "smoothness 100, anchors 40".
std::string changed_settings_text(const Settings& own, const Settings& other);

}  // namespace plml
