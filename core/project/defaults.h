#pragma once

#include "core/project/project.h"

// The one place where the settings are decided that nobody has given. Every front end comes through here.
namespace plml {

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
