#pragma once

#include "core/project/project.h"

#include <nlohmann/json.hpp>

// The parts of a project as JSON, for project files, lessons and reports. Reading checks every value, and
// throws InputError or one of the JSON library's exceptions.
namespace plml {

using Json = nlohmann::ordered_json;

/// Refuses nesting deep enough to exhaust the stack.
Json parse_json(std::string_view text);
/// Bytes that are not UTF-8, as in some paths, become replacement characters.
std::string json_text(const Json& json, int indent = -1);

Json settings_json(const Settings& settings);
/// Changes the settings that `json` names.
void read_settings(const Json& json, Settings& settings);

Json view_json(const ViewState& view);
/// Changes what `json` names.
void read_view(const Json& json, ViewState& view);

Json source_json(const Source& source);
Source read_source(const Json& json);
ExampleChoice read_example(const Json& json);

Json schema_json(const Schema& schema);
Schema read_schema(const Json& json);

}  // namespace plml
