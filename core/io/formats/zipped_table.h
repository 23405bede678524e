#pragma once

#include "core/base/control.h"

#include <string>

namespace plml {

/// The bytes of the one table in a zip archive, which may also hold its documentation. Throws InputError if
/// there is none, or a choice to make.
std::string only_table_in_zip(std::string_view bytes, const Control& control);

}  // namespace plml
