#pragma once

#include "core/base/control.h"
#include "core/data/images.h"
#include "core/project/read_options.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace plml {

/// Records of text cells as a file holds them, of any lengths. Enforces the limits as it grows.
class Cells {
public:
    void reserve(std::size_t bytes) { text_.reserve(bytes); }
    void add_cell(std::string_view cell, int line);
    /// The file vouches that the latest cell is text, though it looks like a sign for "no value".
    void mark_as_text() { marked_as_text_.push_back(starts_.size() - 2); }
    bool is_marked_as_text(int record, int column) const {
        return std::ranges::binary_search(marked_as_text_, first_cell_[record] + column);
    }
    /// A record with nothing in it is dropped, unless it is `broken`: known to be cut off.
    void end_record(int line, bool broken = false);

    int records() const { return static_cast<int>(lines_.size()); }
    int line(int record) const { return lines_[record]; }
    /// 0 for a broken record.
    int width(int record) const { return static_cast<int>(first_cell_[record + 1] - first_cell_[record]); }

    /// Without the empty cells at its end.
    int filled_width(int record) const {
        int filled = width(record);
        while (filled > 0 && at(record, filled - 1).empty()) --filled;
        return filled;
    }
    /// The lines of dropped records that had separators, as a row of missing cells has.
    const std::vector<int>& lines_of_empty_rows() const { return empty_rows_; }

    /// Empty past the record's end.
    std::string_view at(int record, int column) const {
        const std::size_t cell = first_cell_[record] + column;
        if (cell >= first_cell_[record + 1]) return {};
        return {text_.data() + starts_[cell], starts_[cell + 1] - starts_[cell]};
    }

private:
    std::string text_;
    std::vector<std::uint32_t> starts_{0};
    std::vector<std::size_t> first_cell_{0};
    std::vector<int> lines_;
    std::vector<int> empty_rows_;
    std::vector<std::size_t> marked_as_text_;
};

/// For a file that is no table. `kind` follows "This is".
[[noreturn]] void refuse_format(std::string_view kind);
[[noreturn]] void refuse_row_count();
[[noreturn]] void refuse_column_count(std::int64_t line);
[[noreturn]] void refuse_cell_size(std::int64_t line);

/// "row 4", or "rows 4, 7 and 9".
std::string numbered_list(const std::string& noun, const std::vector<int>& numbers, std::size_t most);
std::string line_list(const std::vector<int>& lines);

enum class FileKind { delimited, xlsx, arff, libsvm, arrays };

/// What a file or a data frame itself says that a column holds. Grades are categories with an order, and a
/// feature is a number that is used whatever it looks like.
enum class Declared { nothing, number, feature, category, grades, text, date };
/// And what it says that the column is for. One that is about the rows may be the label, and is no feature.
enum class Purpose { unknown, label, about };

/// Numbers that lie evenly spaced in memory, in whatever form.
struct Numbers {
    /// Turns so many values, `apart` bytes from each other, into doubles.
    using Reader = void (*)(const char* bytes, std::ptrdiff_t apart, int count, double* values);

    template <class Value, bool Swapped = false>
    static void read_as(const char* bytes, std::ptrdiff_t apart, int count, double* values) {
        for (int i = 0; i < count; ++i) {
            std::array<char, sizeof(Value)> own{};
            std::memcpy(own.data(), bytes + i * apart, own.size());
            if (Swapped) std::ranges::reverse(own);
            // Not −0.
            values[i] = static_cast<double>(std::bit_cast<Value>(own)) + 0.0;
        }
    }

    const char* first = nullptr;
    std::ptrdiff_t step = 0;
    Reader read = read_as<double>;
    /// Keeps the memory alive, unless the caller does.
    std::shared_ptr<const void> owner;

    double operator[](int row) const {
        double value = 0;
        read(first + row * step, 0, 1, &value);
        return value;
    }
};

/// Where one column of a table is held, and what is declared of it.
struct ColumnSource {
    Declared declared = Declared::nothing;
    /// Its place in the table's records. Without one it has `numbers`: its values if it is declared to hold
    /// numbers, and else positions in `levels`, or −1.
    int cell = -1;
    Numbers numbers;
    std::vector<std::string> levels;
    /// Whether the header leaves it without a name.
    bool unnamed = false;
    Purpose purpose = Purpose::unknown;
    /// If it is one place of a vector: the name of the whole.
    std::string vector;
    /// Why it cannot be used, if it was surely meant to be.
    std::string fault;

    /// Categories that are numbers in rising order are grades, and count by their values.
    void declare_levels(std::vector<std::string> names);

    bool holds_numbers() const {
        return cell < 0 && (declared == Declared::number || declared == Declared::feature);
    }
    bool declares_levels() const { return declared == Declared::category || declared == Declared::grades; }
};

ColumnSource column_of_texts(int rows, const std::function<std::string(int row)>& text);

/// A file or a data frame as named columns, before anything is known about their meaning.
struct Table {
    Cells cells;
    std::vector<std::string> names;     ///< Distinct, and never empty.
    std::vector<ColumnSource> sources;  ///< For each name.
    int header_record = -1;
    std::vector<int> records;      ///< The record in `cells` of each row.
    std::vector<int> row_numbers;  ///< Each row's place among the data rows, counting those skipped.
    int data_rows = 0;             ///< With those skipped.

    FileKind kind = FileKind::delimited;
    FormatOptions format;  ///< What was given or guessed.
    std::vector<std::string> sheets;

    Warnings warnings;
    /// A warning that would also explain why the table cannot be used.
    std::string likely_fault;
    /// If the file is known to hold no labels: a sentence that says so.
    std::string without_labels;
    /// So many of the last columns are from a file of labels.
    int label_file_columns = 0;
    /// If the file says that the features are pictures.
    std::optional<ImageShape> image;
    /// If it holds test rows too.
    std::shared_ptr<const Table> test;

    int rows() const { return static_cast<int>(row_numbers.size()); }
    /// A spreadsheet leaves out the empty cells that end a row, so there a short row is no fault.
    bool rows_may_be_short() const { return kind == FileKind::xlsx; }
    int columns() const { return static_cast<int>(names.size()); }
    /// Empty in a column that holds numbers.
    std::string_view at(int row, int column) const {
        const ColumnSource& source = sources[column];
        if (source.cell >= 0) return cells.at(records[row], source.cell);
        if (source.holds_numbers() || source.numbers[row] < 0) return {};
        return source.levels[static_cast<std::size_t>(source.numbers[row])];
    }
    /// Of any column.
    std::string text(int row, int column) const;
    /// Arrays have no lines, and their rows stand in.
    int line(int row) const { return kind == FileKind::arrays ? row + 1 : cells.line(records[row]); }
    const char* line_word() const { return kind == FileKind::arrays ? "row" : "line"; }
    Declared declared(int column) const { return sources[column].declared; }
    /// Whether a cell of a column of names has no value.
    bool is_blank(int row, int column) const;
    /// Under a name that no other column has.
    void add_column(const std::string& name, ColumnSource source);
    /// If there are any lines. Their list follows `text`.
    void warn_of(const std::vector<int>& lines, const std::string& text);
};

/// The cells are readable, but there is no table among them.
class NoTable : public InputError {
public:
    using InputError::InputError;
};

/// Takes the records from `first` on as rows, and warns of those that do not fit the columns.
/// Throws InputError if there is no row.
void collect_rows(Table& table, int first);

/// Recognises the format by the content, and throws InputError. It is defined with the readers in
/// tables/formats, which a front end without Qt replaces.
Table read_table(std::string bytes, const FormatOptions& options, const Control& control = {});

/// CSV and its kin, from UTF-8.
Table read_delimited(std::string_view text, const FormatOptions& options, const Control& control);
/// Removes the first line from `text` and returns it, without its line end.
std::string_view take_line(std::string_view& text);

/// Gives the columns these names, made distinct and not empty.
void name_columns(Table& table, const std::vector<std::string>& names);

/// A table of columns that are not text to be parsed. It has a header if the first of them has a name.
Table table_of_arrays(std::int64_t rows, const std::vector<std::string>& names,
                      std::vector<ColumnSource> sources);

/// Replaces each column whose cells hold a whole vector by a column for each of its places.
void expand_vectors(Table& table, const Control& control);
/// Whether a cell opens a bracket that it does not close.
bool is_cut_vector(std::string_view cell);

/// Adds the columns of a file that has a row for each of the table's. Throws InputError.
void join_labels(Table& table, const std::string& bytes, const Control& control);
/// Of two files that were opened together, each with its size.
bool first_holds_the_labels(const Path& first, std::uintmax_t first_size, const Path& second,
                            std::uintmax_t second_size);

/// Notes what Orange's rows of types and roles declare, if the table starts with them, and gives the first
/// record of data.
std::optional<int> read_orange_rows(Table& table, int width);
/// The same for its flags in the names, such as cD#, which are removed.
void read_orange_flags(Table& table, std::vector<std::string>& names);

/// Finds the title rows, the header and the data rows among `table.cells`, obeying `table.format`.
void lay_out_table(Table& table);

/// By its name or its number. Throws InputError, listing the columns, if there is none.
int require_column(const Table& table, std::string_view name);

/// The same for lists of names between commas, which may name a whole vector. A name with commas in it is
/// taken whole if there is such a column.
std::set<int> columns_named(const Table& table, const std::vector<std::string>& lists);

}  // namespace plml
