#pragma once

#include "core/storage/arrays.h"

// The runs of a project file, with their comparisons.
namespace plml {

Json runs_json(const std::vector<Run>& runs, ArrayWriter& arrays);
/// Throws InputError or Json::exception.
std::vector<Run> read_runs(const Json& json, const ArrayReader& arrays);

}  // namespace plml
