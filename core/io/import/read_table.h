#pragma once

#include "core/io/formats/table.h"

namespace plml {

/// Recognises the format by the content. Throws InputError.
Table read_table(std::string bytes, const FormatOptions& options, const Control& control = {});

}  // namespace plml
