#include "core/tables/export/command_text.h"

#include "core/base/text.h"
#include "core/tables/import/open_project.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {
namespace {

/// A value that starts with a dash would pass for a flag on its own.
std::string flag_text(std::string_view name, std::string_view value) {
    if (value.empty()) return fmt::format(" --{}", name);
    return fmt::format(" --{}{}{}", name, value.starts_with('-') ? "=" : " ", shell_word(value));
}

std::string flags_text(const std::vector<Option>& options) {
    std::string text;
    for (const Option& option : options) {
        for (const std::string& value : option.texts()) text += flag_text(option.name, value);
    }
    return text;
}

}  // namespace

std::string shell_word(std::string_view text) {
    const auto is_plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               std::string_view("-+_./:,").find(c) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
    return "'" + joined(split(text, '\''), "'\\''") + "'";
}

std::string settings_flags(const Settings& settings, const Settings& implied) {
    std::string text;
    for (const auto& [name, value] : changed_settings(settings, implied)) text += flag_text(name, value);
    return std::string(trimmed(text));
}

bool reproducible_from_source(const Project& project) {
    const Source& source = project.source;
    return !source.edited && project.pinned_anchors.rows() == 0 &&
           project.settings.by_hand.ellipses.empty() && (source.example || !source.path.empty()) &&
           source_state(source) == SourceState::same;
}

std::string command_text(std::string_view command, const Project& project, const Path& saved_path,
                         bool with_split, Folders folders) {
    const Source& source = project.source;
    const auto file = [folders](const Path& path) {
        return folders == Folders::named ? path : path.filename();
    };
    OpenRequest request = request_for(project);
    for (Path* path : {&request.labels_path, &request.test_path, &request.test_labels_path})
        *path = file(*path);
    if (!reproducible_from_source(project)) {
        request = {.path = saved_path, .holdout = request.holdout};
    } else if (source.example) {
        request.path = "-";
    }

    std::string text;
    if (const auto& example = source.example; example && request.path == "-")
        text = fmt::format("plml generate {} --points {} --noise {} --seed {} | ", example->name,
                           example->points, example->noise, project.settings.seed);
    text += fmt::format("plml {} {}", command, shell_word(path_text(file(request.path)))) +
            flags_text({labels_option(request)}) + flags_text(options_of(request.options.format)) +
            flags_text(options_of(request.options.columns));
    for (const std::string& name : request.classes) text += flag_text("classes", name);
    for (const auto& [name, value] : request.settings) text += flag_text(name, value);
    return with_split ? text + flags_text(scoring_options(request)) : text;
}

std::string comparison_command(const Project& project, const ComparisonOptions& options,
                               const Path& saved_path) {
    std::string command =
        command_text("compare", project, saved_path, options.on_test_rows, Folders::omitted);
    ComparisonRequest request{.tune = options.tune, .budget = options.tune ? options.budget : std::nullopt};
    const auto& example = project.source.example;
    if (!options.on_test_rows) {
        request.folds = options.folds;
        request.repeats = options.repeats;
    } else if (reproducible_from_source(project) && example && project.test &&
               project.source.test_path.empty()) {
        command += fmt::format(" --test <(plml generate {} --test-rows --noise {} --seed {})", example->name,
                               example->noise, project.settings.seed);
    }
    for (const Method method : options.methods) request.methods.emplace_back(method_name(method));
    if (options.methods == usual_methods()) request.methods.clear();
    return command + flags_text(options_of(request));
}

}  // namespace plml
