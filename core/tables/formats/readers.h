#pragma once

#include "core/tables/import/table.h"

#include <optional>

class QString;

// What `read_table` chooses from. A web page has neither Qt nor libarchive, and so brings its own decoding,
// and no archives.

namespace plml {

inline constexpr char dos_end_of_file = '\x1a';
/// Throws InputError for an unknown encoding, and for bytes that are not in it.
std::string to_utf8(std::string_view bytes, const std::string& encoding);
int first_line_not_in_utf8(std::string_view bytes);

// Archives. These throw InputError for a damaged archive, and for one that expands past the limits.

std::string gunzip(std::string_view bytes, const Control& control);

/// The paths of the members, folders included.
std::vector<std::string> zip_members(std::string_view bytes);
/// Nothing if the archive has no member of this name, in any case.
std::optional<std::string> read_zip_member(std::string_view bytes, std::string_view name,
                                           const Control& control);

// NumPy's arrays, alone or in a zip archive.

inline constexpr std::string_view npy_signature = "\x93NUMPY";
Table read_npy(std::string bytes);
/// Its training rows, with any test rows. `part` may ask for those alone.
Table read_npz(std::string_view zip, const std::string& part, const Control& control);

// Weka's ARFF, dense or sparse.

bool is_arff(std::string_view text);
Table read_arff(std::string_view text, const Control& control);

// LIBSVM's sparse rows.

bool is_libsvm(std::string_view text);
/// The columns are "label", then "f1", "f2", … by their indices. Absent entries are 0.
Table read_libsvm(std::string_view text, const Control& control);

/// A workbook keeps dates, times and durations as numbers of days. Only a cell's format tells them apart.
enum class NumberStyle { number, date, time, date_and_time, duration };

/// `code` is empty for a built-in format.
NumberStyle number_style(int format_id, QString code);

/// As ISO 8601 writes dates and times. A duration is a number of seconds.
std::string calendar_text(double days, NumberStyle style, bool from_1904);

bool is_workbook(std::string_view zip);

/// Reads the chosen sheet, or else the first visible one that holds a table. Formulas give their stored
/// results.
Table read_xlsx(std::string_view bytes, const FormatOptions& options, const Control& control);

std::vector<std::string> sheet_names(std::string_view bytes, const Control& control);

}  // namespace plml
