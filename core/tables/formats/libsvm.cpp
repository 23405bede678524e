#include "core/tables/formats/libsvm.h"

#include "core/base/system.h"
#include "core/tables/formats/line_reading.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

namespace {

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
        if (row.label.empty()) {
            if (colon != std::string_view::npos) return std::nullopt;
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

bool is_libsvm(std::string_view text) {
    int lines = 0;
    int rows = 0;
    bool has_entries = false;
    for_each_line(text, '#', {}, [&](std::string_view line, int) {
        const auto row = libsvm_row(line);
        if (row && (row->label.find_first_of(",;") == std::string_view::npos ||
                    (lists_labels(row->label) && !row->entries.empty()))) {
            ++rows;
            has_entries = has_entries || std::ranges::any_of(row->entries, [](const auto& entry) {
                              return parse_number(entry.second).has_value();
                          });
        }
        return ++lines < 20;
    });
    return has_entries && rows * 4 >= lines * 3;
}

Table read_libsvm(std::string_view text, const Control& control) {
    int first = 1;
    int last = 1;
    double rows = 0;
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
            table.cells.add_cell(row->label, number);
            for (const std::string_view value : dense) table.cells.add_cell(value, number);
        }
        table.cells.end_record(number, !row);
        return true;
    });
    std::vector<std::string> names{"label"};
    for (int index = first; index <= last; ++index) names.push_back(fmt::format("f{}", index));
    name_columns(table, names);
    collect_rows(table, 0);
    return table;
}

}  // namespace plml
