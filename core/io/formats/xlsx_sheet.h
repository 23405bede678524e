#pragma once

#include "core/io/formats/table.h"
#include "core/io/formats/xlsx_dates.h"
#include "core/io/formats/xlsx_package.h"

namespace plml {

/// What the cells of every sheet refer to.
struct SharedParts {
    std::vector<std::string> strings;
    std::vector<NumberStyle> styles;
    bool dates_from_1904 = false;
};

/// Fills `table.cells` with what a reader of the sheet sees, and warns of what they would not see.
void read_sheet(XmlPart& sheet, const SharedParts& shared, Table& table);

}  // namespace plml
