#include "core/tables/import/cell_values.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <memory>
#include <regex>

namespace plml {
namespace {

using namespace std::string_view_literals;

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool take_prefix(std::string_view& text, std::initializer_list<std::string_view> choices) {
    const auto* const found =
        std::ranges::find_if(choices, [&](auto choice) { return text.starts_with(choice); });
    if (found != choices.end()) text.remove_prefix(found->size());
    return found != choices.end();
}

bool take_suffix(std::string_view& text, std::initializer_list<std::string_view> choices) {
    const auto* const found =
        std::ranges::find_if(choices, [&](auto choice) { return text.ends_with(choice); });
    if (found != choices.end()) text.remove_suffix(found->size());
    return found != choices.end();
}

std::size_t leading_digits(std::string_view text) {
    return std::ranges::find_if_not(text, is_digit) - text.begin();
}

/// Nearly every cell is just digits and a decimal mark, and is spared the slower steps.
std::optional<double> plain_number(std::string_view text, char decimal) {
    if (decimal == '.') return parse_number(text);
    std::array<char, 32> with_point{};
    if (text.size() > with_point.size() || text.find('.') != std::string_view::npos) return std::nullopt;
    std::ranges::replace_copy(text, with_point.begin(), decimal, '.');
    return parse_number({with_point.data(), text.size()});
}

/// An unsigned number whose whole part may come in groups of three.
std::optional<double> grouped_number(std::string_view text, char decimal) {
    std::string plain(text.substr(0, leading_digits(text)));
    text.remove_prefix(plain.size());
    const bool may_group = !plain.empty() && plain.size() <= 3 && plain[0] != '0';
    while (may_group &&
           take_prefix(text, {decimal == '.' ? ","sv : "."sv, " ", "'", "’", "\u00a0", "\u202f", "\u2009"})) {
        if (leading_digits(text) != 3) return std::nullopt;
        plain += text.substr(0, 3);
        text.remove_prefix(3);
    }
    if (text.starts_with('-') || text.starts_with('+') ||
        (decimal != '.' && text.find('.') != std::string_view::npos))
        return std::nullopt;
    plain += text;
    std::ranges::replace(plain, decimal, '.');
    return parse_number(plain);
}

/// Such as #DIV/0! and #NAME?, in any language.
bool is_error_value(std::string_view cell) {
    return cell.size() > 3 && cell[0] == '#' && !is_digit(cell[1]) &&
           (cell.ends_with('!') || cell.ends_with('?')) &&
           std::ranges::none_of(cell, [](char c) { return c == ' ' || (c >= 'a' && c <= 'z'); });
}

bool starts_like_formula(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of('\''), text.size()));
    if (text == "+" || text == "-") return false;
    return !text.empty() && "=+-@\t\r"sv.find(text.front()) != std::string_view::npos && !parse_number(text);
}

}  // namespace

std::optional<double> cell_number(std::string_view cell, char decimal) {
    if (const auto value = plain_number(cell, decimal)) return *value + 0.0;  // Not −0.
    std::string narrow;
    // East Asian keyboards type the full-width forms of digits and signs, which all start with this byte.
    // Only they are folded, or a superscript would pass for a digit too.
    for (std::size_t at = 0; (at = cell.find('\xef', at)) != std::string_view::npos; ++at)
        cell = narrow = std::string(cell.substr(0, at)) + folded_case(cell.substr(at, 3)) +
                        std::string(cell.substr(std::min(at + 3, cell.size())));
    if (std::ranges::none_of(cell, is_digit)) return std::nullopt;

    if (cell.starts_with("=\"") && cell.ends_with('"') && cell.size() > 3)
        cell = cell.substr(2, cell.size() - 3);
    take_prefix(cell, {"'"});
    bool negative = cell.starts_with('(') && cell.ends_with(')');
    if (negative) cell = cell.substr(1, cell.size() - 2);
    const auto take_minus = [&] { negative = negative || take_prefix(cell, {"-", "−", "–"}); };
    const std::initializer_list<std::string_view> currencies{"$", "€", "£", "¥", "₹"};
    if (!take_prefix(cell, {"+"})) take_minus();
    if (take_prefix(cell, currencies)) {
        cell = trimmed(cell);
        take_minus();
    }
    negative = negative || take_suffix(cell, {"-"});
    const bool per_cent = take_suffix(cell, {"%"});
    take_suffix(cell, currencies);
    const auto value = grouped_number(trimmed(cell), decimal);
    if (!value) return std::nullopt;
    return (negative ? -*value : *value) / (per_cent ? 100 : 1) + 0.0;
}

bool is_any_number(std::string_view cell) {
    return cell_number(cell, '.') || cell_number(cell, ',');
}

bool is_missing_name(std::string_view cell) {
    constexpr std::array signs{""sv,    "?"sv,    "NA"sv,   "N/A"sv,  "n/a"sv,  "NaN"sv,
                               "nan"sv, "NULL"sv, "null"sv, "<NA>"sv, "#N/A"sv, R"(\N)"sv};
    return std::ranges::count(signs, cell) > 0 || is_error_value(cell);
}

bool may_be_a_word(std::string_view cell) {
    return cell == "NA" || cell == "null" || cell == "NULL";
}

bool is_missing_number(std::string_view cell) {
    constexpr std::array signs{"na"sv,       "n/a"sv,       "n.a."sv,    "nan"sv, "-nan"sv, "null"sv,
                               "none"sv,     "nil"sv,       "missing"sv, "-"sv,   "--"sv,   "–"sv,
                               "—"sv,        "."sv,         ".."sv,      "inf"sv, "-inf"sv, "+inf"sv,
                               "infinity"sv, "-infinity"sv, "#name?"sv};
    if (is_missing_name(cell) || (cell.starts_with('#') && cell.ends_with('!'))) return true;
    return cell.size() < 10 && std::ranges::count(signs, ascii_lower(cell)) > 0;
}

bool looks_like_date(std::string_view cell) {
    static const std::regex date(
        R"(^(\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{4}[-/]\d\d$|\d{1,2}:\d\d)"
        R"(|(\w+,? )?(\d{1,2}[-. ]+)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-., ]+\d{1,4}))",
        std::regex::icase);
    return cell.size() < 48 && std::regex_search(cell.begin(), cell.end(), date);
}

std::string escape_formula(std::string_view text) {
    return (starts_like_formula(text) ? "'" : "") + std::string(text);
}

std::string_view unescape_formula(std::string_view cell) {
    return cell.starts_with('\'') && starts_like_formula(cell) ? cell.substr(1) : cell;
}

bool is_utf8(std::string_view bytes) {
    const auto* units = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
    utf8proc_int32_t character = 0;
    for (utf8proc_ssize_t at = 0, length = 0; at < std::ssize(bytes); at += length) {
        length = units[at] < 0x80 ? 1 : utf8proc_iterate(units + at, std::ssize(bytes) - at, &character);
        if (length < 0) return false;
    }
    return true;
}

std::string folded_case(std::string_view text) {
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> folded(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(std::string(text).c_str())),
        std::free);
    return folded ? reinterpret_cast<const char*>(folded.get()) : std::string(text);
}

std::vector<std::string> name_words(std::string_view name) {
    std::string spaced;
    char previous = ' ';
    for (const char c : name) {
        const bool upper = c >= 'A' && c <= 'Z';
        const bool in_word = upper || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c & 0x80) != 0;
        if (upper && previous >= 'a' && previous <= 'z') spaced += ' ';
        // As in IDNumber.
        const auto is_capital = [&](std::size_t back) {
            return spaced.size() >= back && spaced[spaced.size() - back] >= 'A' &&
                   spaced[spaced.size() - back] <= 'Z';
        };
        if (c >= 'a' && c <= 'z' && is_capital(1) && is_capital(2) && is_capital(3))
            spaced.insert(spaced.end() - 1, ' ');
        spaced += in_word ? c : ' ';
        previous = c;
    }
    std::vector<std::string> words = split(ascii_lower(spaced), ' ');
    std::erase(words, "");
    return words;
}

bool is_label_name(std::string_view name) {
    constexpr std::array names{"class"sv, "classes"sv, "label"sv, "labels"sv, "target"sv, "species"sv};
    return std::ranges::count(names, ascii_lower(name)) > 0;
}

bool has_word(std::string_view name, std::string_view words) {
    const std::string spaced = fmt::format(" {} ", words);
    return std::ranges::any_of(name_words(name), [&](const std::string& word) {
        return spaced.find(" " + word + " ") != std::string::npos;
    });
}

}  // namespace plml
