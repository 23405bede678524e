#pragma once

#include "core/base/control.h"
#include "core/tables/import/table.h"

#include <optional>

namespace plml {

struct Dialect {
    char separator = ',';  ///< A space stands for any run of spaces and tabs.
    char quote = '"';
};

/// Splits text into trimmed cells. Lines end with LF, CRLF or CR, and are numbered from `first_line`.
Cells split_delimited(std::string_view text, Dialect dialect, int first_line, Warnings& warnings,
                      const Control& control);

/// The dialect under which the first lines have the most even widths and the most numbers.
Dialect guess_dialect(std::string_view text, std::optional<char> separator);

/// Removes the first line from `text` and returns it, without its line end.
std::string_view take_line(std::string_view& text);

}  // namespace plml
