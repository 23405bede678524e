#pragma once

#include "core/io/storage/arrays.h"

namespace plml {

Json runs_json(const std::vector<Run>& runs, ArrayWriter& arrays);
/// Throws InputError or Json::exception.
std::vector<Run> read_runs(const Json& json, const ArrayReader& arrays);

}  // namespace plml
