#include "core/tables/export/csv.h"

#include "core/base/text.h"
#include "core/tables/import/cell_values.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace plml {

std::string csv_text(std::string_view text) {
    std::string escaped = escape_formula(text);
    // Semicolons and tabs too, since a spreadsheet in another locale would start a new cell, and a formula,
    // there.
    if (escaped.find_first_of(",;\t\"\r\n") == std::string::npos && !escaped.starts_with('\'') &&
        !may_be_a_word(escaped))
        return escaped;
    std::string quoted = "\"";
    for (const char c : escaped) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

std::string csv_numbers(const Matrix& values, Index row) {
    std::string line;
    for (Index column = 0; column < values.cols(); ++column) {
        if (column > 0) line += ',';
        if (!std::isnan(values(row, column))) line += number_text(values(row, column));
    }
    return line;
}

std::string csv_id_names(std::span<const IdColumn> columns) {
    std::string names;
    for (const IdColumn& column : columns) names += "," + csv_text(column.name);
    return names;
}

std::string csv_ids(std::span<const IdColumn> columns, int row_number) {
    std::string cells;
    for (const IdColumn& column : columns) cells += "," + csv_text(column.of(row_number));
    return cells;
}

std::vector<IdColumn> ids_named(const Dataset& data, const std::vector<std::string>& names) {
    std::vector<IdColumn> columns;
    columns.reserve(names.size());
    for (const std::string& name : names) {
        const auto found = std::ranges::find(data.id_columns(), name, &IdColumn::name);
        columns.push_back(found == data.id_columns().end() ? IdColumn{name} : *found);
    }
    return columns;
}

void write_lines(const std::string& header, Index rows, const LineMaker& line, const Sink& sink,
                 const Control& control) {
    std::string buffer = header + "\n";
    for (Index row = 0; row < rows; ++row) {
        buffer.append(line(row)).push_back('\n');
        if (buffer.size() < (1U << 16)) continue;
        control.check();
        sink(std::exchange(buffer, {}));
    }
    sink(buffer);
}

}  // namespace plml
