#include "core/base/system.h"
#include "core/base/text.h"
#include "core/tables/formats/readers.h"
#include "core/tables/import/cell_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

namespace plml {
namespace {

// What ARFF and LIBSVM have in common: a row to a line, comments, and sparse entries.

/// Calls `visit(line, number)` for each line with content, until it returns false.
template <class Visit>
void for_each_line(std::string_view text, char comment, const Control& control, const Visit& visit) {
    const auto size = static_cast<double>(text.size());
    for (int number = 1; !text.empty() && number < std::numeric_limits<int>::max(); ++number) {
        if (number % 256 == 0) {
            control.check();
            control.report("Reading", 1 - static_cast<double>(text.size()) / size);
        }
        const std::string_view line = trimmed(take_line(text));
        if (!line.empty() && line.front() != comment && !visit(line, number)) return;
    }
}

/// The column number of a sparse entry, or nothing if the text is none.
std::optional<int> entry_index(std::string_view text) {
    int index = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    return error == std::errc{} && end == text.data() + text.size() && index >= 0 ? std::optional(index)
                                                                                  : std::nullopt;
}

struct Value {
    std::string text;
    bool quoted = false;
};

/// What remains of one line. A per cent sign outside quotes ends it.
class Scanner {
public:
    explicit Scanner(std::string_view line) : rest_(line) {}

    bool at_end() {
        rest_ = trimmed(rest_);
        return rest_.empty() || rest_.front() == '%';
    }
    bool sees(char sign) { return !at_end() && rest_.front() == sign; }
    bool take(char sign) {
        const bool found = sees(sign);
        if (found) rest_.remove_prefix(1);
        return found;
    }
    bool broken() const { return broken_; }

    /// One value, which ends at a comma, a tab, a brace or, if `ends_at_space`, a space.
    Value value(bool ends_at_space) {
        if (sees('\'') || sees('"')) return {quoted_text(), true};
        const std::string_view text =
            rest_.substr(0, rest_.find_first_of(ends_at_space ? ",\t{}% " : ",\t{}%"));
        rest_.remove_prefix(text.size());
        return {std::string(trimmed(text))};
    }

private:
    std::string quoted_text() {
        std::string text;
        std::size_t at = 1;
        for (; at < rest_.size() && rest_[at] != rest_.front(); ++at)
            text += rest_[at] == '\\' && at + 1 < rest_.size() ? escaped(rest_[++at]) : rest_[at];
        broken_ = broken_ || at == rest_.size();
        rest_.remove_prefix(std::min(at + 1, rest_.size()));
        return std::string(trimmed(text));
    }

    static char escaped(char letter) {
        const std::size_t known = std::string_view("ntr").find(letter);
        return known == std::string_view::npos ? letter : "\n\t\r"[known];
    }

    std::string_view rest_;
    bool broken_ = false;
};

struct Attribute {
    std::string name;
    Declared type = Declared::nothing;
    std::vector<Value> levels;

    /// What a sparse row means by leaving it out.
    Value absent() const { return levels.empty() ? Value{"0"} : levels.front(); }
    /// Only a bare question mark is sure to mean "no value".
    bool vouches_for(const Value& value) const {
        return value.quoted ||
               (value.text != "?" && std::ranges::count(levels, value.text, &Value::text) > 0);
    }
};

struct ArffRow {
    std::vector<Value> values;  ///< Empty if the row is malformed.
    bool weighted = false;
};

/// The values up to a brace or the end of the line.
std::vector<Value> listed_values(Scanner& line, bool end_at_spaces) {
    std::vector<Value> values;
    for (bool more = !line.at_end();
         more && !line.sees('{') && !line.sees('}') && std::ssize(values) <= limits::columns;) {
        values.push_back(line.value(end_at_spaces));
        more = line.take(',') || !line.at_end();
    }
    return values;
}

class ArffReader {
public:
    void read_line(std::string_view text, int number) {
        Scanner line(text);
        if (in_data_) {
            add_row(text, number);
        } else if (in_levels_ && !text.starts_with('@')) {
            read_levels(line);
        } else if (const std::string keyword = ascii_lower(line.value(true).text); keyword == "@attribute") {
            add_attribute(line, number);
        } else {
            in_data_ = keyword == "@data";
        }
    }

    Table finish() {
        if (!in_data_ || attributes_.empty())
            throw InputError("The ARFF file is incomplete: it needs @attribute lines and @data.");
        std::vector<std::string> names;
        for (const Attribute& attribute : attributes_) {
            ColumnSource& source = table_.sources.emplace_back(ColumnSource{attribute.type});
            if (attribute.type == Declared::category) {
                // Weka's class is the last attribute.
                if (&attribute == &attributes_.back()) source.purpose = Purpose::label;
                std::vector<std::string> levels(attribute.levels.size());
                std::ranges::transform(attribute.levels, levels.begin(), &Value::text);
                source.declare_levels(levels);
            }
            names.push_back(attribute.name);
        }
        name_columns(table_, names);
        collect_rows(table_, 0);
        table_.warn_of(weighted_, "Row weights are not used, so every row counts once. There is a weight on");
        return std::move(table_);
    }

private:
    void add_attribute(Scanner& line, int number) {
        if (std::ssize(attributes_) == limits::columns) refuse_column_count(number);
        Attribute& attribute = attributes_.emplace_back(Attribute{line.value(true).text});
        in_levels_ = line.take('{');
        if (in_levels_) {
            attribute.type = Declared::category;
            read_levels(line);
            return;
        }
        const std::string type = ascii_lower(line.value(true).text);
        if (type == "relational")
            throw InputError(fmt::format("Line {}: relational ARFF attributes are not supported.", number));
        if (type == "string") attribute.type = Declared::text;
        if (type == "date") attribute.type = Declared::date;
    }

    void read_levels(Scanner& line) {
        for (Value& level : listed_values(line, false)) {
            if (!level.text.empty()) attributes_.back().levels.push_back(std::move(level));
        }
        in_levels_ = !line.take('}');
    }

    std::vector<Value> sparse_values(Scanner& line) const {
        std::vector<Value> values(attributes_.size());
        std::ranges::transform(attributes_, values.begin(), &Attribute::absent);
        while (!line.take('}')) {
            const auto index = entry_index(line.value(true).text);
            if (!index || *index >= std::ssize(values)) return {};
            values[*index] = line.value(true);
            line.take(',');
        }
        line.take(',');
        return values;
    }

    ArffRow parse_row(std::string_view text, bool end_at_spaces) const {
        Scanner line(text);
        ArffRow row{line.take('{') ? sparse_values(line) : listed_values(line, end_at_spaces)};
        if (line.take('{')) row.weighted = parse_number(line.value(true).text) != 1;
        return line.broken() ? ArffRow{} : row;
    }

    void add_row(std::string_view text, int number) {
        // Spaces separate values too, but people also leave them unquoted within one.
        ArffRow row = parse_row(text, false);
        if (row.values.size() < attributes_.size()) row = parse_row(text, true);
        for (std::size_t column = 0; column < row.values.size(); ++column) {
            const Value& value = row.values[column];
            table_.cells.add_cell(value.text, number);
            if (column < attributes_.size() && is_missing_name(value.text) &&
                attributes_[column].vouches_for(value))
                table_.cells.mark_as_text();
        }
        table_.cells.end_record(number, row.values.empty());
        if (row.weighted) weighted_.push_back(number);
    }

    Table table_{.kind = FileKind::arff, .format = {.decimal = '.', .header = true}};
    std::vector<Attribute> attributes_;
    std::vector<int> weighted_;
    bool in_levels_ = false;
    bool in_data_ = false;
};

struct SparseRow {
    std::string_view label;
    std::vector<std::pair<int, std::string_view>> entries;
};

std::optional<SparseRow> libsvm_row(std::string_view line) {
    SparseRow row;
    for (line = trimmed(line.substr(0, line.find('#'))); !line.empty();) {
        const std::string_view word = line.substr(0, line.find_first_of(" \t"));
        line = trimmed(line.substr(word.size()));
        const std::size_t colon = word.find(':');
        if (row.label.empty() && row.entries.empty() && colon == std::string_view::npos) {
            row.label = word;
        } else if (!word.starts_with("qid:")) {
            const auto index = entry_index(word.substr(0, colon));
            if (!index || colon >= word.size() - 1) return std::nullopt;
            row.entries.emplace_back(*index, word.substr(colon + 1));
        }
    }
    return row;
}

/// Such as 0,2.
bool lists_labels(std::string_view label) {
    const std::vector<std::string> labels = split(label, ',');
    return labels.size() > 1 &&
           std::ranges::all_of(labels, [](const std::string& one) { return entry_index(one).has_value(); });
}

}  // namespace

bool is_arff(std::string_view text) {
    bool found = false;
    for_each_line(text, '%', {}, [&](std::string_view line, int) {
        found = ascii_lower(line.substr(0, 9)) == "@relation";
        return false;
    });
    return found;
}

Table read_arff(std::string_view text, const Control& control) {
    ArffReader reader;
    for_each_line(text, '%', control, [&](std::string_view line, int number) {
        reader.read_line(line, number);
        return true;
    });
    return reader.finish();
}

bool is_libsvm(std::string_view text) {
    int lines = 0;
    int rows = 0;
    bool has_entries = false;
    for_each_line(text, '#', {}, [&](std::string_view line, int) {
        const auto row = libsvm_row(line);
        if (row && (row->label.find_first_of(",;") == std::string_view::npos ||
                    (lists_labels(row->label) && !row->entries.empty()))) {
            ++rows;
            const auto numbers = std::ranges::count_if(
                row->entries, [](const auto& entry) { return parse_number(entry.second).has_value(); });
            // One pair alone may be a time of day.
            has_entries = has_entries || numbers > (row->label.empty() ? 1 : 0);
        }
        return ++lines < 20;
    });
    return has_entries && rows * 4 >= lines * 3;
}

Table read_libsvm(std::string_view text, const Control& control) {
    int first = 1;
    int last = 1;
    double rows = 0;
    bool has_labels = false;
    for_each_line(text, '#', control, [&](std::string_view line, int number) {
        const SparseRow row = libsvm_row(line).value_or(SparseRow{});
        if (lists_labels(row.label))
            throw InputError(fmt::format(
                "This is a multilabel LIBSVM file: line {} has the labels {}. Each row needs one class.",
                number, in_quotes(row.label)));
        for (const auto& [index, value] : row.entries) {
            if (index >= limits::columns) refuse_column_count(number);
            first = std::min(first, index);
            last = std::max(last, index);
        }
        has_labels = has_labels || !row.label.empty();
        if (++rows > limits::rows) refuse_row_count();
        return true;
    });
    require_memory(17 * rows * (last + 1), "Filling in the absent entries");

    Table table{.kind = FileKind::libsvm, .format = {.decimal = '.', .header = true}};
    std::vector<std::string_view> dense(last - first + 1);
    for_each_line(text, '#', control, [&](std::string_view line, int number) {
        const auto row = libsvm_row(line);
        if (row) {
            std::ranges::fill(dense, "0");
            for (const auto& [index, value] : row->entries) dense[index - first] = value;
            if (has_labels) table.cells.add_cell(row->label, number);
            for (const std::string_view value : dense) table.cells.add_cell(value, number);
        }
        table.cells.end_record(number, !row);
        return true;
    });
    if (!has_labels) table.without_labels = "These are LIBSVM rows without labels.";
    std::vector<std::string> names(has_labels ? 1 : 0, "label");
    for (int index = first; index <= last; ++index) names.push_back(fmt::format("f{}", index));
    name_columns(table, names);
    collect_rows(table, 0);
    return table;
}

}  // namespace plml
