#include "core/io/import/table_layout.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/formats/cell_values.h"
#include "core/io/import/header_finder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace plml {
namespace {

int filled_width(const Cells& cells, int record) {
    int width = cells.width(record);
    while (width > 0 && cells.at(record, width - 1).empty()) --width;
    return width;
}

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

bool repeats_header(const Table& table, int record) {
    for (int column = 0; column < table.columns(); ++column) {
        const std::string_view cell = table.cells.at(record, column);
        if (cell != table.names[column] && !(cell.empty() && table.unnamed.contains(column))) return false;
    }
    return !is_any_number(table.names.back());
}

/// Whether a record that starts with "# " is a row whose name does so, as in "# 5", and no comment.
bool is_named_row(const Cells& cells, int record, int first) {
    int plain = first;
    while (plain + 1 < std::min(cells.records(), first + 100) && cells.at(plain, 0).starts_with("# "))
        ++plain;
    if (is_any_number(cells.at(plain, 0))) return false;
    for (int column = 1; column < cells.width(record); ++column) {
        if (is_any_number(cells.at(record, column))) return true;
    }
    return false;
}

bool last_column_is_empty(const Cells& cells, int first, int width) {
    for (int record = first; record < cells.records(); ++record) {
        if (filled_width(cells, record) == width) return false;
    }
    return true;
}

}  // namespace

void name_columns(Table& table, const std::vector<std::string>& names) {
    std::set<std::string> taken;
    std::map<std::string, int> copies;
    std::vector<std::string> renamed;
    for (const std::string& written : names) {
        const std::string base = written.empty() ? fmt::format("column {}", table.columns() + 1)
                                                 : printable(unescape_formula(written));
        if (written.empty()) table.unnamed.insert(table.columns());
        std::string name = base;
        while (!taken.insert(name).second) name = fmt::format("{} ({})", base, ++copies[base] + 1);
        if (name != base) renamed.push_back(name);
        table.names.push_back(name);
    }
    if (!renamed.empty())
        table.warnings.push_back(
            fmt::format("Repeated column names were numbered: {}.", listed_in_quotes(renamed)));
}

void collect_rows(Table& table, int first) {
    const Cells& cells = table.cells;
    std::vector<int> ragged;
    std::vector<int> headers;
    std::vector<int> commented_out;
    for (int record = first; record < cells.records(); ++record) {
        const bool fits = (table.rows_may_be_short() || cells.width(record) >= table.columns()) &&
                          filled_width(cells, record) <= table.columns();
        const std::string_view opening = cells.at(record, 0);
        if (opening == "#" && !fits) continue;
        if (opening.starts_with("# ") && !(fits && is_named_row(cells, record, first))) {
            if (fits && filled_width(cells, record) > 1) commented_out.push_back(cells.line(record));
            continue;
        }
        if (repeats_header(table, record)) {
            headers.push_back(cells.line(record));
            continue;
        }
        ++table.data_rows;
        if (fits) {
            table.records.push_back(record);
            table.row_numbers.push_back(table.data_rows);
        } else {
            ragged.push_back(cells.line(record));
        }
    }
    if (table.rows() > limits::rows) refuse_row_count();
    if (table.data_rows == 0) throw NoTable("There is a header but no data rows.");
    if (!headers.empty())
        table.warnings.push_back(fmt::format("Skipped a repeat of the header on {}.", line_list(headers)));
    if (!commented_out.empty())
        table.warnings.push_back(
            fmt::format("Skipped as a comment, for starting with #: {}.", line_list(commented_out)));
    if (ragged.empty()) return;
    const std::string fault = fmt::format("without {} or with an unclosed quote: {}.",
                                          counted(table.columns(), "cell"), line_list(ragged));
    if (table.records.empty()) throw NoTable("There are no data rows, only lines " + fault);
    table.warnings.push_back(fmt::format("Skipped {} {}", counted(std::ssize(ragged), "row"), fault));
}

void lay_out_table(Table& table) {
    const Cells& cells = table.cells;
    if (cells.records() == 0) throw NoTable("The file is empty: it has no data.");
    int width = usual_width(table);
    if (width < (table.format.one_column_suffices ? 1 : 2))
        throw NoTable(
            "Only one column was found, and a table needs a feature and a label. If there are more, give the "
            "separator (--separator).");
    auto [header, first_row, names] = find_header(table, width);
    const bool trailing_separator = last_column_is_empty(cells, first_row, width);
    if (header >= 0 && std::ssize(names) == width - 1 && !trailing_separator && !table.rows_may_be_short()) {
        names.insert(names.begin(), "");  // R writes row names, and no heading for them.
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
    for (int record = header + 1; header >= 0 && record < first_row; ++record)
        passed_over.push_back(cells.line(record));
    if (!passed_over.empty())
        table.warnings.push_back(
            fmt::format("Skipped text below the header, on {}.", line_list(passed_over)));
    collect_rows(table, first_row);
}

}  // namespace plml
