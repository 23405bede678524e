#pragma once

#include "core/tables/formats/xlsx_package.h"
#include "core/tables/import/table.h"

#include <QString>
#include <string>

namespace plml {

// A workbook keeps dates, times and durations as numbers of days. Only a cell's format tells them apart.

enum class NumberStyle { number, date, time, date_and_time, duration };

/// `code` is empty for a built-in format.
NumberStyle number_style(int format_id, QString code);

/// As ISO 8601 writes dates and times. A duration is in hours, minutes and seconds.
std::string calendar_text(double days, NumberStyle style, bool from_1904);

/// What the cells of every sheet refer to.
struct SharedParts {
    std::vector<std::string> strings;
    std::vector<NumberStyle> styles;
    bool dates_from_1904 = false;
};

/// Fills `table.cells` with what a reader of the sheet sees, and warns of what they would not see.
void read_sheet(XmlPart& sheet, const SharedParts& shared, Table& table);

}  // namespace plml
