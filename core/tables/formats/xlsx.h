#pragma once

#include "core/tables/import/table.h"

#include <QString>

namespace plml {

// A workbook keeps dates, times and durations as numbers of days. Only a cell's format tells them apart.

enum class NumberStyle { number, date, time, date_and_time, duration };

/// `code` is empty for a built-in format.
NumberStyle number_style(int format_id, QString code);

/// As ISO 8601 writes dates and times. A duration is in hours, minutes and seconds.
std::string calendar_text(double days, NumberStyle style, bool from_1904);

bool is_workbook(std::string_view zip);

/// Reads the chosen sheet, or else the first visible one that holds a table. Formulas give their stored
/// results.
Table read_xlsx(std::string_view bytes, const FormatOptions& options, const Control& control);

std::vector<std::string> sheet_names(std::string_view bytes, const Control& control);

}  // namespace plml
