#include "core/tables/import/table.h"

#include "core/base/system.h"
#include "core/base/text.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

namespace plml {
namespace {

bool repeats_header(const Table& table, int record) {
    const int header = table.header_record;
    if (header < 0) return false;
    for (int column = 0; column < table.cells.width(header); ++column) {
        if (table.cells.at(record, column) != table.cells.at(header, column)) return false;
    }
    // A short row of numbers could be the same by chance.
    return table.columns() > 3 || !is_any_number(table.cells.at(header, table.columns() - 1));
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

struct Header {
    int record;  ///< -1 if there is none.
    int first_row;
    std::vector<std::string> names;
    /// If the header is one cell short: the column that is taken to have no name.
    std::optional<int> unnamed;
};

std::vector<std::string> texts_of(const Cells& cells, int record) {
    std::vector<std::string> texts(cells.width(record));
    for (int column = 0; column < cells.width(record); ++column) texts[column] = cells.at(record, column);
    return texts;
}

constexpr int sampled_records = 400;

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

    Header find() const {
        const FormatOptions& format = table_.format;
        int start = 0;
        while (!format.skip_lines && start + 1 < cells_.records() && is_title(start)) ++start;
        if (start > 0 && start + 1 == cells_.records() && is_title(start)) start = 0;
        if (!format.header.value_or(!is_data(start))) return {-1, start};
        // Of several rows of text, such as groups, names and units, the one with the most different cells
        // names the columns.
        Header found{start, start + 1};
        for (; !format.skip_lines && found.first_row < std::min(start + 20, cells_.records() - 1) &&
               is_only_text(found.first_row);
             ++found.first_row) {
            const int distinct = distinct_cells(found.first_row);
            if (distinct > distinct_cells(found.record) ||
                (has_label_name(found.first_row) && 2 * distinct > used_))
                found.record = found.first_row;
        }
        found.names = names(found.record);
        found.unnamed = unnamed_column(found.record);
        return found;
    }

private:
    /// A record's cells without the comment sign that NumPy puts before a header.
    std::vector<std::string> names(int record) const {
        std::vector<std::string> names = texts_of(cells_, record);
        if (names.empty() || !names[0].starts_with('#') || names[0].starts_with("# of ")) return names;
        if (names[0] != "#") {
            names[0] = trimmed(names[0].substr(1));
        } else if (std::ssize(names) > width_ || table_.format.separator == ' ') {
            names.erase(names.begin());
        }
        return names;
    }

    /// R writes row names, and no heading for them. Other files leave the classes without one.
    std::optional<int> unnamed_column(int header) const {
        const std::vector<std::string> cells = names(header);
        if (std::ssize(cells) != width_ - 1 || table_.rows_may_be_short()) return std::nullopt;
        const bool text_first = !columns_.front().numeric() && columns_.back().numeric();
        return may_start_with_row_names() || text_first || is_label_name(cells.back()) ? 0 : width_ - 1;
    }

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

    bool fits(int record) const { return table_.rows_may_be_short() || cells_.width(record) == width_; }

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

    /// 0, 1, 2, …: what pandas writes for columns without names. Where frames were joined, it starts again.
    bool counts_columns(int record) const {
        int next = 0;
        int longest = 0;
        bool surely_no_row = true;
        for (int column = cells_.at(record, 0).empty() ? 1 : 0; column < width_; ++column) {
            const std::string_view cell = cells_.at(record, column);
            if (cell.empty() && column == width_ - 1) break;
            if (next > 0 && cell_number(cell, '.') == 0) {
                next = 0;
                surely_no_row = !columns_[column].numeric();
            }
            if (cell_number(cell, '.') != next) return false;
            surely_no_row = surely_no_row && cell == std::to_string(next);
            ++next;
            longest = std::max(longest, next);
        }
        return longest >= (surely_no_row ? 3 : 6);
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

    /// Row names never repeat, and are no measurements.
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
        // A title with a comma in it also has two cells.
        const bool reads_as_names = filled > 2 || std::ranges::none_of(cells, [](const std::string& cell) {
                                        return cell.find(' ') != std::string::npos;
                                    });
        const bool heads_data =
            reads_as_names && evidence.numbers == 0 && record + 1 < cells_.records() && is_data(record + 1);
        const bool may_be_short =
            columns_.back().filled <= 1 || (!comment && (heads_data || may_start_with_row_names()));
        const bool wide_enough =
            table_.rows_may_be_short() || std::ssize(cells) >= width_ - (may_be_short ? 1 : 0);
        if (filled < used_ && fuller_header_follows(record)) return true;
        const bool sparse_row = fits(record) && filled > 0 && evidence.numbers == filled;
        if (sparse_row && (record + 1 == cells_.records() || is_data(record + 1))) return false;
        const bool too_wide = filled > width_ && record + 1 < cells_.records() && !is_data(record + 1);
        return !wide_enough || too_wide || filled < std::min(2, width_) || filled * 2 < used_ ||
               (filled > width_ && comment);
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

/// A column by its name, then by its name in any case, then by its number from 1.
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

}  // namespace

void Cells::add_cell(std::string_view cell, int line) {
    if (std::ssize(cell) > limits::cell_bytes) refuse_cell_size(line);
    if (starts_.size() - first_cell_.back() > limits::columns) refuse_column_count(line);
    if (std::cmp_greater_equal(text_.size() + cell.size(), limits::file_bytes))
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

void refuse_format(std::string_view kind) {
    throw InputError(fmt::format("This is {}, not a table that can be read. Use CSV or .xlsx.", kind));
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

std::string numbered_list(const std::string& noun, const std::vector<int>& numbers, std::size_t most) {
    std::vector<std::string> texts(numbers.size());
    for (std::size_t i = 0; i < std::min(most, numbers.size()); ++i) texts[i] = std::to_string(numbers[i]);
    return noun + (numbers.size() == 1 ? " " : "s ") + listed(texts, most);
}

std::string line_list(const std::vector<int>& lines) {
    return numbered_list("line", lines, 8);
}

void ColumnSource::declare_levels(std::vector<std::string> names) {
    const auto value = [](const std::string& name) { return parse_number(name); };
    const bool graded =
        purpose != Purpose::label &&
        std::ranges::all_of(names, [&](const auto& name) { return value(name).has_value(); }) &&
        std::ranges::is_sorted(names, {}, value);
    declared = graded ? Declared::number : Declared::category;
    levels = std::move(names);
}

ColumnSource column_of_texts(int rows, const std::function<std::string(int row)>& text) {
    const auto codes = std::make_shared<std::vector<int>>(rows);
    ColumnSource source{
        .numbers = {reinterpret_cast<const char*>(codes->data()), sizeof(int), Numbers::read_as<int>, codes}};
    source.levels.reserve(rows);
    for (int row = 0; row < rows; ++row) {
        (*codes)[row] = row;
        source.levels.push_back(text(row));
    }
    return source;
}

void Table::add_column(const std::string& name, ColumnSource source) {
    if (columns() == limits::columns) refuse_column_count(1);
    std::string own = name;
    for (int copy = 2; std::ranges::count(names, own) > 0; ++copy) own = fmt::format("{} ({})", name, copy);
    names.push_back(own);
    sources.push_back(std::move(source));
}

std::string Table::text(int row, int column) const {
    if (!sources[column].holds_numbers()) return std::string(at(row, column));
    return is_blank(row, column) ? "" : number_text(sources[column].numbers[row]);
}

bool Table::is_blank(int row, int column) const {
    const ColumnSource& source = sources[column];
    if (source.holds_numbers()) return !std::isfinite(source.numbers[row]);
    if (source.cell < 0 && source.declares_levels()) return source.numbers[row] < 0;
    const std::string_view cell = at(row, column);
    return cell.empty() || (is_missing_name(cell) && !format.vouches_for(cell) &&
                            (source.cell < 0 || !cells.is_marked_as_text(records[row], source.cell)));
}

void Table::warn_of(const std::vector<int>& lines, const std::string& text) {
    if (!lines.empty()) warnings.emplace_back(text + " " + line_list(lines) + ".");
}

void name_columns(Table& table, const std::vector<std::string>& names) {
    std::set<std::string> taken;
    std::map<std::string, int> copies;
    std::vector<std::string> renamed;
    table.sources.resize(names.size());
    for (const std::string& written : names) {
        const std::string base = written.empty() ? fmt::format("column {}", table.columns() + 1)
                                                 : printable(unescape_formula(written));
        ColumnSource& source = table.sources[table.columns()];
        source.unnamed = written.empty();
        if (table.kind != FileKind::arrays) source.cell = table.columns();
        std::string name = base;
        while (!taken.insert(name).second) name = fmt::format("{} ({})", base, ++copies[base] + 1);
        if (name != base) renamed.push_back(name);
        table.names.push_back(name);
    }
    if (!renamed.empty())
        table.warnings.emplace_back(
            fmt::format("Repeated column names were numbered: {}.", listed_in_quotes(renamed)));
}

Table table_of_arrays(std::int64_t rows, const std::vector<std::string>& names,
                      std::vector<ColumnSource> sources) {
    if (rows == 0 || names.empty()) throw NoTable("There are no rows, or no columns.");
    if (rows > limits::rows) refuse_row_count();
    if (std::ssize(names) > limits::columns)
        throw InputError(
            fmt::format("The table has more than the limit of {} columns.", grouped(limits::columns)));
    Table table{.sources = std::move(sources),
                .row_numbers = std::vector<int>(rows),
                .data_rows = static_cast<int>(rows),
                .kind = FileKind::arrays,
                .format = {.separator = ',', .header = !names.front().empty()}};
    std::iota(table.row_numbers.begin(), table.row_numbers.end(), 1);
    name_columns(table, names);
    return table;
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
    table.warn_of(headers, "Skipped a repeat of the header on");
    table.warn_of(commented_out, "Skipped as a comment, for starting with #:");
    if (ragged.empty()) return;
    const std::string fault =
        table.kind == FileKind::libsvm
            ? fmt::format("with more than a label and pairs of index:value: {}.", line_list(ragged))
            : fmt::format("without {} or with an unclosed quote: {}.", counted(table.columns(), "cell"),
                          line_list(ragged));
    if (table.records.empty()) throw NoTable("There are no data rows, only lines " + fault);
    table.warnings.emplace_back(fmt::format("Skipped {} {}", counted(std::ssize(ragged), "row"), fault));
}

void lay_out_table(Table& table) {
    const Cells& cells = table.cells;
    if (cells.records() == 0) throw NoTable("The file is empty: it has no data.");
    int width = usual_width(table);
    const bool may_be_vectors = cells.at(cells.records() - 1, 0).ends_with(']');
    if (width < (table.format.one_column_suffices || may_be_vectors ? 1 : 2))
        throw NoTable(
            {"Only one column was found, and a table needs a feature and a label. If there are more, give "
             "the separator.",
             {"separator"}});
    const std::optional<int> below_declarations = read_orange_rows(table, width);
    auto [header, first_row, names, unnamed] = below_declarations
                                                   ? Header{0, *below_declarations, texts_of(cells, 0)}
                                                   : HeaderFinder(table, width).find();
    if (unnamed && !last_column_is_empty(cells, first_row, width)) {
        names.insert(names.begin() + *unnamed, "");
        if (*unnamed > 0)
            table.warnings.emplace_back(
                fmt::format("The header on line {} is one name short. The last column is taken to have none.",
                            cells.line(header)));
    }
    if (std::ssize(names) > width && !names[width].empty()) {
        table.warnings.emplace_back(fmt::format(
            "The header on line {} has more names than the rows have cells. The first {} are used.",
            cells.line(header), width));
    }
    names.resize(width);
    while (width > 2 && names[width - 1].empty() && last_column_is_empty(cells, first_row, width))
        names.resize(--width);
    read_orange_flags(table, names);
    name_columns(table, names);

    table.header_record = header;
    table.format.header = header >= 0;
    table.format.skip_lines = cells.line(header >= 0 ? header : first_row) - 1;
    std::vector<int> passed_over;
    for (int record = header + 1; header >= 0 && !below_declarations && record < first_row; ++record)
        passed_over.push_back(cells.line(record));
    table.warn_of(passed_over, "Skipped text below the header, on");
    collect_rows(table, first_row);
}

int require_column(const Table& table, std::string_view name) {
    if (const auto column = find_column(table, name)) return *column;
    throw InputError(fmt::format("There is no column {}. The columns are {}.", in_quotes(name),
                                 listed_in_quotes(table.names, 20)));
}

std::set<int> columns_named(const Table& table, const std::vector<std::string>& lists) {
    std::set<int> columns;
    for (const std::string& list : lists) {
        if (const auto whole = find_column(table, list)) {
            columns.insert(*whole);
            continue;
        }
        for (const std::string& name : split(list, ',')) {
            bool is_vector = false;
            for (int column = 0; column < table.columns(); ++column) {
                if (name.empty() || table.sources[column].vector != trimmed(name)) continue;
                columns.insert(column);
                is_vector = true;
            }
            if (!is_vector) columns.insert(require_column(table, name));
        }
    }
    return columns;
}

}  // namespace plml
