#include "core/io/formats/orange.h"

#include "core/base/text.h"

#include <algorithm>

namespace plml {

namespace {

using Words = std::map<std::string_view, Declared>;

/// A type may also be a list of values between spaces, and a role may be followed by key=value pairs.
int count_words(const Cells& cells, int record, int width, const Words& words, char sign_of_more) {
    int known = 0;
    for (int column = 0; column < width; ++column) {
        const std::string_view cell = cells.at(record, column);
        if (words.contains(cell)) {
            ++known;
        } else if (!cell.empty() && cell.find(sign_of_more) == std::string_view::npos) {
            return -1;
        }
    }
    return known;
}

void declare(Table& table, int record, int width, const Words& words) {
    for (int column = 0; column < width; ++column) {
        const std::string_view cell = table.cells.at(record, column);
        const auto found = words.find(cell.substr(0, cell.find(' ')));
        if (found != words.end()) table.declarations[column] = found->second;
    }
}

}  // namespace

std::optional<int> read_orange_header(Table& table, int width) {
    using enum Declared;
    static const Words types{{"c", nothing}, {"continuous", nothing}, {"d", category}, {"discrete", category},
                             {"s", text},    {"string", text},        {"t", date},     {"time", date}};
    static const Words roles{{"c", label},    {"class", label},     {"m", metadata}, {"meta", metadata},
                             {"i", metadata}, {"ignore", metadata}, {"w", metadata}, {"weight", metadata}};
    const Cells& cells = table.cells;
    if (table.format.header == false || cells.records() < 4 || cells.width(0) != width) return std::nullopt;
    if (2 * count_words(cells, 1, width, types, ' ') < width) return std::nullopt;
    // Data may be single letters too, but then no row is without them.
    const int role_count = count_words(cells, 2, width, roles, '=');
    const bool has_roles = role_count >= 0 && role_count < width;
    if (!has_roles && cells.line(2) == cells.line(1) + 1) return std::nullopt;
    declare(table, 1, width, types);
    if (has_roles) declare(table, 2, width, roles);
    return has_roles ? 3 : 2;
}

}  // namespace plml
