#include "core/base/text.h"
#include "core/tables/import/table.h"

#include <regex>

namespace plml {
namespace {

// Orange writes each word in full, or as its first letter.

std::optional<Declared> type_named(std::string_view word) {
    using enum Declared;
    static const std::map<std::string_view, Declared> types{
        {"c", number}, {"continuous", number}, {"d", category}, {"discrete", category},
        {"s", text},   {"string", text},       {"t", date},     {"time", date}};
    return types.contains(word) ? std::optional(types.at(word)) : std::nullopt;
}

std::optional<Purpose> purpose_named(std::string_view word) {
    if (word == "c" || word == "class") return Purpose::label;
    constexpr std::array others{"m", "meta", "i", "ignore", "w", "weight"};
    return std::ranges::count(others, word) > 0 ? std::optional(Purpose::about) : std::nullopt;
}

/// How many of a record's cells are known words, and how many have `sign` in them. Nothing if there is any
/// other.
template <class Lookup>
std::optional<std::pair<int, int>> count_words(const Cells& cells, int record, int width, Lookup lookup,
                                               char sign) {
    std::pair<int, int> counts;
    for (int column = 0; column < width; ++column) {
        const std::string_view cell = cells.at(record, column);
        if (!cell.empty() && !lookup(cell) && cell.find(sign) == std::string_view::npos) return std::nullopt;
        if (!cell.empty()) ++(lookup(cell) ? counts.first : counts.second);
    }
    return counts;
}

}  // namespace

std::optional<int> read_orange_rows(Table& table, int width) {
    const Cells& cells = table.cells;
    if (table.format.header == false || cells.records() < 4 || cells.width(0) != width) return std::nullopt;
    // A type may also be a list of values between spaces, and a role may be followed by key=value pairs.
    const auto types = count_words(cells, 1, width, type_named, ' ');
    const auto roles = count_words(cells, 2, width, purpose_named, '=');
    // Data may be single letters too, but then no row is without them.
    const bool has_roles = roles && roles->first < width;
    if (!types || (!has_roles && cells.line(2) == cells.line(1) + 1)) return std::nullopt;
    const bool lists_count = types->first > 0 || (has_roles && roles->first > 0);
    if (2 * (types->first + (lists_count ? types->second : 0)) < width) return std::nullopt;
    table.sources.resize(width);
    for (int column = 0; column < width; ++column) {
        ColumnSource& source = table.sources[column];
        const std::string_view type = cells.at(1, column);
        const std::string_view role = has_roles ? cells.at(2, column) : "";
        source.purpose = purpose_named(role.substr(0, role.find(' '))).value_or(Purpose::unknown);
        source.declared = type_named(type).value_or(Declared::nothing);
        if (!type.empty() && !type_named(type)) source.declare_levels(split(type, ' '));
    }
    return has_roles ? 3 : 2;
}

void read_orange_flags(Table& table, std::vector<std::string>& names) {
    static const std::regex flags("([cmi]?)([CDST]?)([cmi]?)");
    table.sources.resize(names.size());
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::size_t sign = names[column].find('#');
        const std::string start = names[column].substr(0, sign);
        std::smatch found;
        if (sign == 0 || sign > 2 || sign + 1 == names[column].size() ||
            !std::regex_match(start, found, flags))
            continue;
        table.sources[column].purpose = purpose_named(found.str(1) + found.str(3)).value_or(Purpose::unknown);
        table.sources[column].declared = type_named(ascii_lower(found.str(2))).value_or(Declared::nothing);
        names[column].erase(0, sign + 1);
    }
}

}  // namespace plml
