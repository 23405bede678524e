#pragma once

#include "core/io/formats/table.h"

namespace plml {

/// Orange writes up to two rows below the names: each column's type, and its role. If the table starts so,
/// this notes what they declare, and gives the first record of data.
std::optional<int> read_orange_header(Table& table, int width);

}  // namespace plml
