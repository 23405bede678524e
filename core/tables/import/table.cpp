#include "core/tables/import/table.h"

#include "core/base/errors.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/storage/text_coding.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

namespace plml {
namespace {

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

}  // namespace

void Cells::add_cell(std::string_view cell, int line) {
    if (std::ssize(cell) > limits::cell_bytes) refuse_cell_size(line);
    if (starts_.size() - first_cell_.back() > limits::columns) refuse_column_count(line);
    if (std::ssize(text_) + std::ssize(cell) >= limits::file_bytes)
        throw InputError("The cells hold more than the limit of 4 GiB.");
    // Growing doubles the 4 bytes of each cell, and each will need 8 more as a number.
    if (starts_.size() == starts_.capacity())
        require_memory(16.0 * static_cast<double>(starts_.size()), "Reading so many cells");
    text_.append(cell);
    starts_.push_back(static_cast<std::uint32_t>(text_.size()));
}

void Cells::end_record(int line, bool broken) {
    const std::size_t first = first_cell_.back();
    if (broken || starts_[first] == text_.size()) {
        if (!broken && starts_.size() > first + 2 && std::ssize(empty_rows_) < limits::rows)
            empty_rows_.push_back(line);
        text_.resize(starts_[first]);
        starts_.resize(first + 1);
        while (!marked_as_text_.empty() && marked_as_text_.back() >= first) marked_as_text_.pop_back();
        if (!broken) return;
    }
    // The exact limit is applied to the data rows, once titles and header are known.
    if (records() > limits::rows + 1000) refuse_row_count();
    first_cell_.push_back(starts_.size() - 1);
    lines_.push_back(line);
}

void refuse_row_count() {
    throw InputError(fmt::format("The table has more than the limit of {} rows.", grouped(limits::rows)));
}

void refuse_column_count(std::int64_t line) {
    throw InputError(
        fmt::format("Line {} has more than the limit of {} columns.", line, grouped(limits::columns)));
}

void refuse_cell_size(std::int64_t line) {
    throw InputError(fmt::format("A cell on line {} is larger than the limit of 1 MiB.", line));
}

std::string line_list(const std::vector<int>& lines) {
    constexpr std::size_t most = 8;
    std::vector<std::string> numbers(lines.size());
    for (std::size_t i = 0; i < std::min(most, lines.size()); ++i) numbers[i] = std::to_string(lines[i]);
    return (lines.size() == 1 ? "line " : "lines ") + listed(numbers, most);
}

bool Table::is_blank(int row, int column) const {
    const std::string_view cell = at(row, column);
    return cell.empty() || (is_missing_name(cell) && !cells.is_marked_as_text(records[row], column) &&
                            !format.vouches_for(cell));
}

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
                          cells.filled_width(record) <= table.columns();
        const std::string_view opening = cells.at(record, 0);
        if (opening == "#" && !fits) continue;
        if (opening.starts_with("# ") && !(fits && is_named_row(cells, record, first))) {
            if (fits && cells.filled_width(record) > 1) commented_out.push_back(cells.line(record));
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
    const std::string fault =
        table.kind == FileKind::libsvm
            ? fmt::format("with more than a label and pairs of index:value: {}.", line_list(ragged))
            : fmt::format("without {} or with an unclosed quote: {}.", counted(table.columns(), "cell"),
                          line_list(ragged));
    if (table.records.empty()) throw NoTable("There are no data rows, only lines " + fault);
    table.warnings.push_back(fmt::format("Skipped {} {}", counted(std::ssize(ragged), "row"), fault));
}

std::optional<int> find_column(const Table& table, std::string_view name) {
    name = trimmed(name);
    auto found = std::ranges::find(table.names, name);
    if (found == table.names.end()) found = std::ranges::find(table.names, folded_case(name), folded_case);
    if (found != table.names.end()) return static_cast<int>(found - table.names.begin());
    const double number = parse_number(name).value_or(0);
    if (number >= 1 && number <= table.columns() && number == static_cast<int>(number))
        return static_cast<int>(number) - 1;
    return std::nullopt;
}

}  // namespace plml
