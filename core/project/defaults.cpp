#include "core/project/defaults.h"

#include "core/base/text.h"
#include "core/data/images.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {
namespace {

/// 0 unless PCA saves minutes. Training takes time in proportion to rows × dimensions².
double components_for(double rows, double features) {
    constexpr double affordable_work = 1e8;
    const double affordable = std::sqrt(affordable_work / std::max(rows, 1.0));
    const double components = std::clamp(10 * std::floor(affordable / 10), 50.0, 100.0);
    const bool pays = features > std::min(250.0, 1.5 * std::max(affordable, components));
    return pays ? std::clamp(rows - 1, 1.0, components) : 0;
}

Settings defaults_for(Index rows, Index features, const std::function<bool()>& are_pixels) {
    constexpr Index few_rows = 2000;
    Settings settings{.scale = Scaling::automatic,
                      .pca = components_for(static_cast<double>(rows), static_cast<double>(features)),
                      .k = 0,
                      .vote = Vote::soft};
    // Scaled one by one, the pixels that are seldom inked would fill the components with noise.
    if (settings.pca > 0 && are_pixels()) settings.scale = Scaling::uniform;
    if (rows <= few_rows) {
        // Metrics that are freer, and a higher floor, which keeps their regions from becoming slivers.
        settings.alpha1_factor = 0.1;
        settings.floor = 0.2;
        settings.k1 = 0;
    }
    return settings;
}

}  // namespace

Settings table_defaults(const Dataset& data) {
    return defaults_for(data.size(), data.dimensions(), [&] { return guess_image_shape(data).has_value(); });
}

Settings default_settings(const Project& project) {
    return project.source.example || is_painted(*project.data) ? example_defaults()
                                                               : table_defaults(*project.data);
}

std::string default_text(const SettingSpec& spec) {
    const auto pixels = [] { return true; };
    const double usual = spec.get(defaults_for(100, 2, pixels));
    const bool varies = usual != spec.get(defaults_for(100'000, 1000, pixels));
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
