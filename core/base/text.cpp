#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

// Clang's standard library cannot read a double.
#ifdef __cpp_lib_to_chars
using std::from_chars;
#else
#include <fast_float/fast_float.h>
using fast_float::from_chars;
#endif

namespace plml {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view no_break_space = "\u00a0";
    const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty()) {
        if (is_space(text.front())) {
            text.remove_prefix(1);
        } else if (is_space(text.back())) {
            text.remove_suffix(1);
        } else if (text.starts_with(no_break_space)) {
            text.remove_prefix(no_break_space.size());
        } else if (text.ends_with(no_break_space)) {
            text.remove_suffix(no_break_space.size());
        } else {
            break;
        }
    }
    return text;
}

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
    }
    return lower;
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t begin = 0; begin <= text.size();) {
        const std::size_t end = std::min(text.find(separator, begin), text.size());
        parts.emplace_back(text.substr(begin, end - begin));
        begin = end + 1;
    }
    return parts;
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    return fmt::to_string(fmt::join(items, separator));
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::string number_text(double value) {
    return fmt::format("{}", value == 0 ? 0.0 : value);
}

double flushed(double value, int decimals) {
    return std::abs(value) < 0.5 * std::pow(10, -decimals) ? 0 : value;
}

std::string grouped(std::int64_t value) {
    return fmt::format("{}", fmt::group_digits(value));
}

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
    if (count == 1) return fmt::format("1 {}", one);
    return grouped(count) + " " + (many.empty() ? std::string(one) + "s" : std::string(many));
}

std::string printable(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(shown, [](unsigned char c) { return c < 0x20 || c == 0x7f; }, ' ');
    return shown;
}

std::string html_text(std::string_view text) {
    std::string html;
    for (const char c : text) {
        const std::size_t special = std::string_view("<>&\"").find(c);
        special == std::string_view::npos ? html += c
                                          : html += std::array{"&lt;", "&gt;", "&amp;", "&quot;"}.at(special);
    }
    return html;
}

std::string text_of(const Warnings& warnings) {
    std::vector<std::string> texts(warnings.size());
    std::ranges::transform(warnings, texts.begin(), &Message::text);
    return joined(texts, " ");
}

std::string in_quotes(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 80);
    while (length > 0 && length < text.size() && (text[length] & 0xc0) == 0x80) --length;
    return fmt::format("'{}{}'", printable(text.substr(0, length)), length < text.size() ? "…" : "");
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
    if (items.size() < 2) return joined(items, "");
    const bool cut = items.size() > most;
    const auto last = cut ? items.begin() + most : items.end() - 1;
    return fmt::format("{} and {}", fmt::join(items.begin(), last, ", "),
                       cut ? grouped(items.end() - last) + " more" : *last);
}

std::string listed_in_quotes(const std::vector<std::string>& items, std::size_t most) {
    std::vector<std::string> quoted(items.size());
    std::ranges::transform(items, quoted.begin(), in_quotes);
    return listed(quoted, most);
}

std::string percentage(double fraction, std::int64_t rows) {
    if (std::isnan(fraction)) return "–";
    const int digits = rows > 1000 ? 2 : 1;
    // Rounding must not promise a perfect score where there are errors.
    return fmt::format("{:.{}f}%", fraction < 1 ? std::min(100 * fraction, 100 - std::pow(10, -digits)) : 100,
                       digits);
}

}  // namespace plml
