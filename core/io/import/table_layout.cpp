#include "core/io/import/table_layout.h"

#include "core/base/text.h"
#include "core/io/formats/orange.h"
#include "core/io/import/header_finder.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace plml {
namespace {

int usual_width(const Table& table) {
    const Cells& cells = table.cells;
    std::map<int, int> counts;
    for (int record = 0; record < cells.records(); ++record) ++counts[cells.width(record)];
    if (table.rows_may_be_short()) return counts.rbegin()->first;
    if (counts.size() > 1) counts.erase(0);
    if (counts.size() > 1) counts.erase(1);
    const auto by_count_then_width = [](const auto& entry) { return std::pair(entry.second, entry.first); };
    return std::ranges::max_element(counts, {}, by_count_then_width)->first;
}

bool last_column_is_empty(const Cells& cells, int first, int width) {
    for (int record = first; record < cells.records(); ++record) {
        if (cells.filled_width(record) == width) return false;
    }
    return true;
}

Header header_at_top(const Cells& cells, int first_row) {
    Header header{0, first_row};
    for (int column = 0; column < cells.width(0); ++column) header.names.emplace_back(cells.at(0, column));
    return header;
}

}  // namespace

void lay_out_table(Table& table) {
    const Cells& cells = table.cells;
    if (cells.records() == 0) throw NoTable("The file is empty: it has no data.");
    int width = usual_width(table);
    if (width < (table.format.one_column_suffices ? 1 : 2))
        throw NoTable(
            "Only one column was found, and a table needs a feature and a label. If there are more, give the "
            "separator (--separator).");
    const std::optional<int> below_declarations = read_orange_header(table, width);
    auto [header, first_row, names, unnamed] =
        below_declarations ? header_at_top(cells, *below_declarations) : find_header(table, width);
    if (unnamed && !last_column_is_empty(cells, first_row, width)) {
        names.insert(names.begin() + *unnamed, "");
        if (*unnamed > 0)
            table.warnings.push_back(
                fmt::format("The header on line {} is one name short. The last column is taken to have none.",
                            cells.line(header)));
    }
    if (std::ssize(names) > width && !names[width].empty()) {
        table.warnings.push_back(fmt::format(
            "The header on line {} has more names than the rows have cells. The first {} are used.",
            cells.line(header), width));
    }
    names.resize(width);
    while (width > 2 && names[width - 1].empty() && last_column_is_empty(cells, first_row, width))
        names.resize(--width);
    name_columns(table, names);

    table.format.header = header >= 0;
    table.format.skip_lines = cells.line(header >= 0 ? header : first_row) - 1;
    std::vector<int> passed_over;
    for (int record = header + 1; header >= 0 && !below_declarations && record < first_row; ++record)
        passed_over.push_back(cells.line(record));
    if (!passed_over.empty())
        table.warnings.push_back(
            fmt::format("Skipped text below the header, on {}.", line_list(passed_over)));
    collect_rows(table, first_row);
}

}  // namespace plml
