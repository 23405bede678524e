#pragma once

#include "core/base/errors.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace plml {

/// Without spaces, tabs, line ends and no-break spaces at either end.
std::string_view trimmed(std::string_view text);
std::string ascii_lower(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string joined(const std::vector<std::string>& items, std::string_view separator);

/// A finite number with a decimal point, whatever the locale, or nothing.
std::optional<double> parse_number(std::string_view text);
/// The shortest text that reads back as the same number.
std::string number_text(double value);
/// 0 if it rounds to that at so many decimals, where it would print as "-0.0".
double flushed(double value, int decimals);
/// "5,000,000".
std::string grouped(std::int64_t value);
/// "1 row", "2,000 rows".
std::string counted(std::int64_t count, std::string_view one, std::string_view many = {});
/// In quotes for a message: cut if long, and without control characters, which a terminal would obey.
std::string in_quotes(std::string_view text);
/// "a, b and c", or "a, b, c and 4 more".
std::string listed(const std::vector<std::string>& items, std::size_t most = 6);
std::string listed_in_quotes(const std::vector<std::string>& items, std::size_t most = 6);
/// With each control character replaced by a space.
std::string printable(std::string_view text);
std::string html_text(std::string_view text);

/// Their texts as one.
std::string text_of(const Warnings& warnings);

/// "99.8%", or for a score on over 1,000 rows, where one row is less than that digit, "99.83%".
std::string percentage(double fraction, std::int64_t rows = 0);

}  // namespace plml
