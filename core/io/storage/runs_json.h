#pragma once

#include "core/io/storage/project_json.h"

namespace plml {

Json runs_json(const std::vector<Run>& runs);
/// Throws InputError or Json::exception.
std::vector<Run> read_runs(const Json& json);

}  // namespace plml
