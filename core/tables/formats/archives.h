#pragma once

#include "core/base/control.h"

#include <optional>
#include <string>
#include <vector>

namespace plml {

// The readers throw InputError for a damaged archive, and for one that expands past the limits.

std::string gunzip(std::string_view bytes, const Control& control);

/// The paths of the members, folders included.
std::vector<std::string> zip_members(std::string_view bytes);
/// Nothing if the archive has no member of this name, in any case.
std::optional<std::string> read_zip_member(std::string_view bytes, std::string_view name,
                                           const Control& control);

}  // namespace plml
