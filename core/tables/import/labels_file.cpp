#include "core/base/text.h"
#include "core/tables/import/cell_values.h"
#include "core/tables/import/table.h"

#include <fmt/format.h>

namespace plml {
namespace {

/// A file of one column hardly shows its own layout, and so the number of rows helps to settle it.
Table read_label_table(const std::string& bytes, int rows, const Control& control) {
    FormatOptions format{.one_column_suffices = true};
    Table table = read_table(bytes, format, control);
    const bool cuts_names =
        table.rows() < table.data_rows ||
        (table.format.separator == ' ' && !is_any_number(table.at(0, table.columns() - 1)));
    if (table.kind == FileKind::delimited && cuts_names) {
        format.separator = '\t';
        Table whole = read_table(bytes, format, control);
        if (table.format.separator == ' ' || whole.data_rows > table.rows()) table = std::move(whole);
        format.separator = table.format.separator;
    }
    if (table.kind != FileKind::delimited) return table;
    const bool lost_a_row = table.format.header == true && table.data_rows == rows - 1 &&
                            table.columns() == 1 && !is_label_name(table.names[0]) && table.names[0] != "y";
    // That is what pandas calls a series without a name.
    const bool has_numbered_header = table.format.header == false && table.data_rows == rows + 1 &&
                                     table.at(0, table.columns() - 1) == "0";
    if (!lost_a_row && !has_numbered_header) return table;
    format.header = has_numbered_header;
    table = read_table(bytes, format, control);
    table.warnings.emplace_back(fmt::format("The first line was taken as {}, since only then are there {}.",
                                            has_numbered_header ? "a header" : "a label",
                                            counted(rows, "label")));
    return table;
}

}  // namespace

void join_labels(Table& table, const std::string& bytes, const Control& control) {
    const Table labels = read_label_table(bytes, table.data_rows, control);
    if (labels.data_rows != table.data_rows)
        throw InputError(fmt::format(
            "This file of labels has {}, and the data has {}. Each needs a row for each of the other's.",
            counted(labels.data_rows, "row"), grouped(table.data_rows)));
    std::vector<int> row_of(labels.data_rows, -1);
    for (int row = 0; row < labels.rows(); ++row) row_of[labels.row_numbers[row] - 1] = row;
    for (int column = 0; column < labels.columns(); ++column) {
        ColumnSource source = column_of_texts(table.rows(), [&](int row) {
            const int own = row_of[table.row_numbers[row] - 1];
            return own < 0 ? "" : labels.text(own, column);
        });
        source.purpose = labels.columns() == 1 ? Purpose::label : Purpose::about;
        source.unnamed = labels.sources[column].unnamed;
        const std::string stand_in = labels.columns() == 1 ? "label" : fmt::format("labels {}", column + 1);
        table.add_column(source.unnamed ? stand_in : labels.names[column], source);
    }
    table.label_file_columns = labels.columns();
    table.without_labels.clear();
    for (const Message& warning : labels.warnings)
        table.warnings.push_back(warning.after("In the file of labels: "));
}

bool first_holds_the_labels(const Path& first, std::uintmax_t first_size, const Path& second,
                            std::uintmax_t second_size) {
    const auto is_named_so = [](const Path& path) {
        return has_word(path_text(path.stem()), "y label labels target targets classes meta metadata");
    };
    return is_named_so(first) != is_named_so(second) ? is_named_so(first) : first_size < second_size;
}

}  // namespace plml
