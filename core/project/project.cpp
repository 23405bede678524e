#include "core/project/project.h"

#include "core/base/text.h"
#include "core/data/examples.h"
#include "core/data/images.h"
#include "core/learn/inner_folds.h"
#include "core/learn/pipeline.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

namespace {

void forget_test_rows(Project& project) {
    project.test = nullptr;
    project.source.test_path = project.source.test_labels_path = "";
    project.source.test_sheet = project.source.test_checksum = "";
    project.source.test_warnings.clear();
}

/// 0 unless PCA saves minutes. Training takes time in proportion to rows × dimensions².
double components_for(double rows, double features) {
    constexpr double affordable_work = 1e8;
    const double affordable = std::sqrt(affordable_work / std::max(rows, 1.0));
    const double components = std::clamp(10 * std::floor(affordable / 10), 50.0, 100.0);
    const bool pays = features > std::min(250.0, 1.5 * std::max(affordable, components));
    return pays ? std::clamp(rows - 1, 1.0, components) : 0;
}

Settings defaults_for(Index rows, Index features, Index classes, const std::function<bool()>& are_pixels) {
    constexpr Index few_rows = 2000;
    constexpr Index few_features = 32;
    Settings settings{
        .scale = Scaling::automatic,
        .pca = components_for(static_cast<double>(rows), static_cast<double>(features)),
        // It takes more directions to part more classes.
        .rank = static_cast<int>(std::clamp<Index>(3 * classes, few_features, limits::model_dimensions)),
        .k = 0,
        .vote = Vote::soft};
    // Scaled one by one, the pixels that are seldom inked would fill the components with noise.
    if (settings.pca > 0 && are_pixels()) settings.scale = Scaling::uniform;
    if (rows <= few_rows) {
        // Metrics that are freer, and a higher floor, which keeps their regions from becoming slivers.
        settings.alpha1_factor = 0.1;
        settings.floor = 0.2;
        settings.k1 = 0;
    } else if (features > few_features) {
        // The metrics see only some of so many directions, and the rest still tell neighbours apart.
        settings.floor = 1;
    }
    return settings;
}

}  // namespace

Warnings Source::all_warnings() const {
    Warnings all = warnings;
    append(all, split_warnings);
    for (const Message& warning : anchor_warnings) all.push_back(warning.after("In the anchors file: "));
    for (const Message& warning : test_warnings) all.push_back(warning.after("In the test file: "));
    return all;
}

bool Project::trains_like(const Project& other) const {
    return data == other.data && held_out == other.held_out && settings == other.settings &&
           same_matrix(pinned_anchors, other.pinned_anchors);
}

bool Project::operator==(const Project& other) const {
    return trains_like(other) && test == other.test && holdout == other.holdout && source == other.source &&
           before_tuning == other.before_tuning;
}

Project project_of(Dataset data, std::string title) {
    const Index rows = data.size();
    return {.source = {.title = std::move(title)},
            .data = std::make_shared<Dataset>(std::move(data)),
            .held_out = std::make_shared<HeldOut>(rows)};
}

ExampleChoice usual_example(std::string_view name) {
    const Example& example = find_example(name);
    return {std::string(name), example.points, example.noise};
}

Project example_project(const ExampleChoice& example, const Settings& settings) {
    const Example& generator = find_example(example.name);
    Project project =
        project_of(generate(generator, example.points, example.noise, settings.seed), example.name);
    project.test = std::make_shared<Dataset>(
        generate(generator, example_test_points, example.noise, settings.seed, Stream::example_test));
    project.source.example = example;
    project.settings = settings;
    return project;
}

Project with_example(const Project& old, const ExampleChoice& example) {
    Project project = example_project(example, old.settings);
    if (project.data->schema.features == old.data->schema.features) {
        project.pinned_anchors = old.pinned_anchors;
        project.source.anchor_warnings = old.source.anchor_warnings;
        if (!old.source.test_path.empty()) {
            project.test = old.test;
            project.source.test_path = old.source.test_path;
            project.source.test_labels_path = old.source.test_labels_path;
            project.source.test_sheet = old.source.test_sheet;
            project.source.test_checksum = old.source.test_checksum;
            project.source.test_warnings = old.source.test_warnings;
        }
    }
    return old.holdout > 0 ? with_holdout(project, old.holdout) : project;
}

bool is_painted(const Dataset& data) {
    return std::ranges::all_of(data.row_numbers, [](int number) { return number < 0; });
}

bool painted_point_is_held_out(int row_number, double share) {
    return std::floor(-row_number * share) > std::floor((-row_number - 1) * share);
}

Project with_holdout(Project project, double share) {
    project.holdout = share;
    project.source.split_warnings.clear();
    HeldOut held_out;
    if (is_painted(*project.data)) {
        for (const int number : project.data->row_numbers)
            held_out.push_back(painted_point_is_held_out(number, share));
    } else {
        held_out =
            stratified_holdout(*project.data, share, project.settings.seed, &project.source.split_warnings);
    }
    project.held_out = std::make_shared<HeldOut>(std::move(held_out));
    if (share > 0) forget_test_rows(project);
    return project;
}

Project without_test_file(Project project) {
    forget_test_rows(project);
    if (project.source.example && !project.source.edited)
        return with_example(project, *project.source.example);
    return with_holdout(std::move(project), usual_holdout);
}

Project with_settings(Project project, const Settings& settings) {
    const bool reseeded = settings.seed != project.settings.seed;
    for (const SettingSpec& spec : setting_specs()) {
        // What the user chooses after a search is not the search's.
        if (project.before_tuning && spec.get(settings) != spec.get(project.settings))
            spec.set(*project.before_tuning, spec.get(settings));
    }
    project.settings = settings;
    if (!reseeded) return project;
    if (project.source.example && !project.source.edited)
        return with_example(project, *project.source.example);
    const double share = project.holdout;
    return share > 0 ? with_holdout(std::move(project), share) : project;
}

Project with_tuned_settings(Project project, const Settings& settings) {
    if (!project.before_tuning && settings != project.settings) project.before_tuning = project.settings;
    project.settings = settings;
    return project;
}

Project with_features(Project project, const std::vector<int>& features) {
    project.data = std::make_shared<Dataset>(project.data->narrowed(features));
    if (project.test) project.test = std::make_shared<Dataset>(project.test->narrowed(features));
    if (project.pinned_anchors.size() > 0)
        project.pinned_anchors = Matrix(project.pinned_anchors(Eigen::indexing::all, features));
    project.settings.pca = 0;
    ColumnOptions& columns = project.source.options.columns;
    columns.label = project.data->schema.label;
    columns.features = columns.ignore = columns.one_hot = {};
    for (const Feature& feature : project.data->schema.features) columns.features.push_back(feature.column);
    // Reading a file again keeps its columns' order, all levels of a text column, and rows that others made
    // it drop.
    const auto& kept = project.data->schema.features;
    const bool rereadable =
        !project.source.example && !columns.drop_missing && std::ranges::is_sorted(features) &&
        std::ranges::none_of(kept, [](const Feature& feature) { return feature.level.has_value(); });
    project.source.edited = project.source.edited || !rereadable;
    return project;
}

std::shared_ptr<const Dataset> scored_rows(const Project& project) {
    return project.test
               ? project.test
               : std::make_shared<Dataset>(project.data->subset(rows_where(*project.held_out, true)));
}

TrainingResult train_project(const Project& project, const Control& control) {
    Pipeline pipeline(project.data, project.training_rows());
    TrainingResult training = pipeline.train(
        {.settings = project.settings, .pinned_anchors = project.pinned_anchors, .control = control});
    training.model = with_choices(training.model, control);
    return training;
}

Model model_of(const ProjectFile& saved, const Control& control) {
    return saved.training ? saved.training->model : train_project(saved.project, control).model;
}

ViewState first_view(const Project& project) {
    ViewState view;
    view.three_d = project.data->dimensions() == 3;
    if (project.data->dimensions() > 3) {
        view.projection = ProjectionKind::embedding;
        // Axes of -1 leave the choice to the view.
        view.slice = {.components = true, .axes = {-1, -1, -1}};
    }
    // An example's 2,000 test points would bury its few hundred training points.
    view.layers.set(Layer::held_out, !project.source.example);
    return view;
}

Project with_paths_from(Project project, const Path& folder) {
    for (Path* path : project.source.paths()) {
        const Path way = path->lexically_relative(folder);
        const bool is_inside = !folder.empty() && !way.empty() && *way.begin() != "..";
        *path = is_inside ? way : path->filename();
    }
    return project;
}

Project with_full_paths(Project project, const Path& folder) {
    for (Path* path : project.source.paths()) {
        if (!path->empty()) *path = (folder / *path).lexically_normal();
    }
    return project;
}

Project for_handing_out(Project project) {
    std::vector<IdColumn> own(project.data->id_columns().begin(), project.data->id_columns().end());
    std::erase_if(own, [](const IdColumn& column) { return !column.asked_for; });
    const auto is_private = [&](const std::string& name) {
        return std::ranges::count(own, name, &IdColumn::name) == 0;
    };
    for (std::shared_ptr<const Dataset>* table : {&project.data, &project.test}) {
        if (!*table || !(*table)->ids) continue;
        Dataset data = **table;
        std::vector<IdColumn> ids = *data.ids;
        std::erase_if(ids, [&](const IdColumn& column) { return is_private(column.name); });
        std::erase_if(data.schema.id_columns, is_private);
        data.ids = ids.empty() ? nullptr : std::make_shared<std::vector<IdColumn>>(std::move(ids));
        *table = std::make_shared<Dataset>(std::move(data));
    }
    for (Path* path : project.source.paths()) path->clear();
    return project;
}

Settings table_defaults(const Dataset& data) {
    return defaults_for(data.size(), coded_dimensions(data.schema), std::ssize(data.schema.classes),
                        [&] { return guess_image_shape(data).has_value(); });
}

Settings default_settings(const Project& project) {
    return project.source.example || is_painted(*project.data) ? example_defaults()
                                                               : table_defaults(*project.data);
}

std::string default_text(const SettingSpec& spec) {
    const auto pixels = [] { return true; };
    const double usual = spec.get(defaults_for(100, 2, 2, pixels));
    const bool varies = usual != spec.get(defaults_for(100'000, 1000, 100, pixels));
    return spec.text(usual) + (varies ? ", or what suits a large table" : "");
}

Settings with_given(Settings settings, const SettingTexts& given) {
    for (const auto& [name, text] : given) set_from_text(settings, name, text);
    return settings;
}

SettingTexts changed_settings(const Settings& settings, const Settings& defaults) {
    SettingTexts changed;
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.get(settings) != spec.get(defaults))
            changed.emplace_back(spec.name, spec.text(spec.get(settings)));
    }
    return changed;
}

Project with_table_defaults(Project project, const SettingTexts& given) {
    const Settings defaults = table_defaults(*project.data);
    const Settings& settings = project.settings = with_given(defaults, given);
    if (defaults.pca > 0 && settings.pca == defaults.pca) {
        std::string note = fmt::format("PCA reduces the features to {}, which trains far sooner.",
                                       counted(static_cast<int>(settings.pca), "component"));
        if (defaults.scale == Scaling::uniform && settings.scale == defaults.scale)
            note += " They look like pixels, and so all are scaled alike.";
        project.source.notes.push_back(note);
    }
    return project;
}

std::string changed_settings_text(const Settings& own, const Settings& other) {
    std::vector<std::string> parts;
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.name == "method" || spec.get(own) == spec.get(other)) continue;
        parts.push_back((spec.name == "pca" ? std::string(spec.title) : ascii_lower(spec.title)) + " " +
                        spec.text(spec.get(own)));
    }
    return joined(parts, ", ");
}

}  // namespace plml
