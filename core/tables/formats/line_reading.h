#pragma once

#include "core/base/text.h"
#include "core/tables/import/delimited.h"

#include <charconv>
#include <limits>

namespace plml {

// What ARFF and LIBSVM have in common: a row to a line, comments, and sparse entries.

/// Calls `visit(line, number)` for each line with content, until it returns false.
template <class Visit>
void for_each_line(std::string_view text, char comment, const Control& control, const Visit& visit) {
    const auto size = static_cast<double>(text.size());
    for (int number = 1; !text.empty() && number < std::numeric_limits<int>::max(); ++number) {
        if (number % 256 == 0) {
            control.check();
            control.report("Reading", 1 - static_cast<double>(text.size()) / size);
        }
        const std::string_view line = trimmed(take_line(text));
        if (!line.empty() && line.front() != comment && !visit(line, number)) return;
    }
}

/// The column number of a sparse entry, or nothing if the text is none.
inline std::optional<int> entry_index(std::string_view text) {
    int index = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    return error == std::errc{} && end == text.data() + text.size() && index >= 0 ? std::optional(index)
                                                                                  : std::nullopt;
}

}  // namespace plml
