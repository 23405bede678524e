#include "core/io/table_layout.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/cell_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace plml {
namespace {

constexpr int sampled_records = 400;

/// A spreadsheet leaves out the empty cells that end a row, so there a short row is no fault.
bool rows_may_be_short(const Table& table) {
    return table.kind == "xlsx" || table.kind == "LIBSVM";
}

int filled_width(const Cells& cells, int record) {
    int width = cells.width(record);
    while (width > 0 && cells.at(record, width - 1).empty()) --width;
    return width;
}

int usual_width(const Table& table) {
    const Cells& cells = table.cells;
    std::map<int, int> counts;
    for (int record = 0; record < cells.records(); ++record) ++counts[cells.width(record)];
    if (rows_may_be_short(table)) return counts.rbegin()->first;
    if (counts.size() > 1) counts.erase(0);
    if (counts.size() > 1) counts.erase(1);
    const auto by_count_then_width = [](const auto& entry) { return std::pair(entry.second, entry.first); };
    return std::ranges::max_element(counts, {}, by_count_then_width)->first;
}

/// Tells titles, header and data apart, by comparing the first records with the body of the table.
class HeaderFinder {
public:
    HeaderFinder(const Table& table, int width)
        : table_(table), cells_(table.cells), width_(width), columns_(width) {
        const int stride = std::max(1, cells_.records() / sampled_records);
        int sampled = 0;
        for (int record = cells_.records() - 1; record >= 0; record -= stride) {
            if (!fits(record)) continue;
            ++sampled;
            for (int column = 0; column < width_; ++column) columns_[column].see(cells_.at(record, column));
        }
        for (const Column& column : columns_) used_ += column.filled * 2 >= sampled ? 1 : 0;
        used_ = std::max(used_, 1);
    }

    struct Found {
        int header = -1;
        int first_row = 0;
    };

    Found find() const {
        const FormatOptions& format = table_.format;
        int start = 0;
        while (!format.skip_lines && start + 1 < cells_.records() && is_title(start)) ++start;
        if (start > 0 && start + 1 == cells_.records() && is_title(start)) start = 0;
        if (!format.header.value_or(!is_data(start))) return {-1, start};
        // Of several rows of text, such as groups, names and units, the one with the most different cells
        // names the columns.
        Found found{start, start + 1};
        for (; !format.skip_lines && found.first_row < std::min(start + 20, cells_.records() - 1) &&
               is_only_text(found.first_row);
             ++found.first_row) {
            if (distinct_cells(found.first_row) > distinct_cells(found.header) ||
                has_label_name(found.first_row))
                found.header = found.first_row;
        }
        return found;
    }

    /// A record's cells without the comment sign that NumPy puts before a header.
    std::vector<std::string> names(int record) const {
        std::vector<std::string> names;
        names.reserve(cells_.width(record));
        for (int column = 0; column < cells_.width(record); ++column)
            names.emplace_back(cells_.at(record, column));
        if (names.empty() || !names[0].starts_with('#')) return names;
        if (names[0] != "#") {
            names[0] = trimmed(names[0].substr(1));
        } else if (std::ssize(names) > width_ || table_.format.separator == ' ') {
            names.erase(names.begin());
        }
        return names;
    }

private:
    struct Column {
        int numbers = 0;
        int filled = 0;
        std::map<std::string_view, int> texts;

        void see(std::string_view cell) {
            filled += cell.empty() ? 0 : 1;
            if (is_any_number(cell)) {
                ++numbers;
            } else if (!is_missing_number(cell)) {
                ++texts[cell];
            }
        }
        bool recurs(std::string_view cell) const { return texts.contains(cell) && texts.at(cell) > 1; }
        bool numeric() const { return numbers > 0 && numbers * 3 > filled; }
    };

    struct Evidence {
        int numbers = 0;    ///< In numeric columns.
        int texts = 0;      ///< In numeric columns.
        int recurring = 0;  ///< Texts that other rows have in the same column.
    };

    bool fits(int record) const { return rows_may_be_short(table_) || cells_.width(record) == width_; }

    Evidence weigh(int record) const {
        Evidence evidence;
        for (int column = 0; column < width_; ++column) {
            const std::string_view cell = cells_.at(record, column);
            if (!columns_[column].numeric()) {
                evidence.recurring += columns_[column].recurs(cell) && !is_label_name(cell) ? 1 : 0;
            } else if (is_any_number(cell)) {
                ++evidence.numbers;
            } else if (!is_missing_number(cell)) {
                ++evidence.texts;
            }
        }
        return evidence;
    }

    int distinct_cells(int record) const {
        const std::vector<std::string> cells = names(record);
        std::set<std::string> distinct(cells.begin(), cells.end());
        distinct.erase("");
        return static_cast<int>(distinct.size());
    }

    bool has_label_name(int record) const { return std::ranges::any_of(names(record), is_label_name); }

    /// 0, 1, 2, …: what pandas writes for columns without names.
    bool counts_columns(int record) const {
        const int first = cells_.at(record, 0).empty() ? 1 : 0;
        for (int column = first; column < width_; ++column) {
            if (cells_.at(record, column) != std::to_string(column - first)) return false;
        }
        return width_ - first >= 3;
    }

    /// Such as wavelengths: numbers that rise or fall steadily, beside a word that its column of classes
    /// never has again.
    bool names_columns_by_numbers(int record) const {
        std::vector<double> numbers;
        bool lone_word = false;
        for (int column = 0; column < width_; ++column) {
            const std::string_view cell = cells_.at(record, column);
            const Column& body = columns_[column];
            if (const auto number = parse_number(cell)) numbers.push_back(*number);
            const bool is_classes = !body.numeric() && std::ssize(body.texts) * 3 <= body.filled;
            lone_word = lone_word ||
                        (is_classes && !is_missing_name(cell) && !is_any_number(cell) && !body.recurs(cell));
        }
        const bool steady =
            std::ranges::is_sorted(numbers) || std::ranges::is_sorted(numbers, std::greater());
        const bool whole =
            std::ranges::all_of(numbers, [](double number) { return number == std::floor(number); });
        return lone_word && steady && (whole || numbers.size() >= 5);
    }

    /// R writes row names, and no heading for them. They never repeat, and are no measurements.
    bool may_start_with_row_names() const {
        std::set<std::string_view> seen;
        for (int record = cells_.records() - 1; record > 0 && seen.size() < sampled_records; --record) {
            const std::string_view cell = cells_.at(record, 0);
            const bool fraction = is_any_number(cell) && cell.find_first_of(".,") != std::string_view::npos;
            if (fits(record) && (fraction || !seen.insert(cell).second)) return false;
        }
        return true;
    }

    bool fuller_header_follows(int record) const {
        for (int later = record + 1; later < std::min(record + 12, cells_.records() - 1); ++later) {
            if (weigh(later).recurring > 0 || weigh(later).numbers > 1) return false;
            if (fits(later) && is_only_text(later) && distinct_cells(later) > distinct_cells(record))
                return true;
        }
        return false;
    }

    bool is_title(int record) const {
        const std::vector<std::string> cells = names(record);
        const auto filled =
            std::ranges::count_if(cells, [](const std::string& cell) { return !cell.empty(); });
        const Evidence evidence = weigh(record);
        if (evidence.texts == 0 && (evidence.recurring > 0 || evidence.numbers > 1)) return false;
        const bool comment = cells_.at(record, 0).starts_with('#');
        const bool may_be_short = columns_.back().filled <= 1 || (!comment && may_start_with_row_names());
        const bool wide_enough =
            rows_may_be_short(table_) || std::ssize(cells) >= width_ - (may_be_short ? 1 : 0);
        if (filled < used_ && fuller_header_follows(record)) return true;
        const bool too_wide = filled > width_ && record + 1 < cells_.records() && !is_data(record + 1);
        return !wide_enough || too_wide || filled < 2 || filled * 2 < used_ || (filled > width_ && comment);
    }

    bool is_data(int record) const {
        const Evidence evidence = weigh(record);
        if (counts_columns(record) ||
            (evidence.recurring == 0 && (has_label_name(record) || names_columns_by_numbers(record))))
            return false;
        if (evidence.texts > 0) return evidence.recurring > 0 && evidence.numbers >= evidence.texts;
        return evidence.numbers > 0 || evidence.recurring > 0;
    }

    bool is_only_text(int record) const {
        const Evidence evidence = weigh(record);
        return evidence.numbers == 0 && evidence.recurring == 0 && evidence.texts > 0;
    }

    const Table& table_;
    const Cells& cells_;
    int width_;
    std::vector<Column> columns_;
    int used_ = 0;
};

bool repeats_header(const Table& table, int record) {
    for (int column = 0; column < table.columns(); ++column) {
        const std::string_view cell = table.cells.at(record, column);
        if (cell != table.names[column] && !(cell.empty() && table.unnamed.contains(column))) return false;
    }
    return !is_any_number(table.names.back());
}

bool last_column_is_empty(const Cells& cells, int first, int width) {
    for (int record = first; record < cells.records(); ++record) {
        if (filled_width(cells, record) == width) return false;
    }
    return true;
}

}  // namespace

bool is_label_name(std::string_view name) {
    const std::string lower = ascii_lower(name);
    return lower == "class" || lower == "label" || lower == "target" || lower == "species" ||
           lower == "classes" || lower == "labels";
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
    for (int record = first; record < cells.records(); ++record) {
        const bool fits = (rows_may_be_short(table) || cells.width(record) >= table.columns()) &&
                          filled_width(cells, record) <= table.columns();
        const std::string_view opening = cells.at(record, 0);
        if (opening.starts_with("# ") || (opening == "#" && !fits)) continue;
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
    if (width < 2)
        throw NoTable(
            "Only one column was found, and a table needs a feature and a label. If there are more, give the "
            "--separator.");
    const HeaderFinder finder(table, width);
    const auto [header, first_row] = finder.find();
    std::vector<std::string> names = header >= 0 ? finder.names(header) : std::vector<std::string>();
    const bool trailing_separator = last_column_is_empty(cells, first_row, width);
    if (header >= 0 && std::ssize(names) == width - 1 && !trailing_separator && !rows_may_be_short(table)) {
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
