#pragma once

#include "core/io/formats/table.h"

namespace plml {

/// Finds the title rows, the header and the data rows among `table.cells`, obeying `table.format`.
void lay_out_table(Table& table);

}  // namespace plml
