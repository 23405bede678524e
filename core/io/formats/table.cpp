#include "core/io/formats/table.h"

#include "core/base/text.h"
#include "core/io/formats/archives.h"
#include "core/io/formats/delimited.h"
#include "core/io/formats/encoding.h"
#include "core/io/formats/ml_formats.h"
#include "core/io/formats/xlsx.h"
#include "core/io/import/table_layout.h"

#include <algorithm>

namespace plml {
namespace {

Table read_delimited(std::string_view text, const FormatOptions& options, const Control& control) {
    int line = 1;
    std::optional<char> separator = options.separator;
    std::string_view after_first = text;
    std::string_view first = take_line(after_first);
    if (first.starts_with('"')) first = first.substr(1, 5);
    if (first.size() >= 5 && ascii_lower(first.substr(0, 4)) == "sep=" &&
        first.find_first_not_of(first[4], 4) == std::string_view::npos) {
        separator = separator.value_or(first[4]);
        text = after_first;
        ++line;
    }
    for (; line <= options.skip_lines.value_or(0) && !text.empty(); ++line) take_line(text);
    const Dialect dialect = guess_dialect(text, separator);
    Table table{.cells = split_delimited(text, dialect, line, control), .kind = "text", .format = options};
    table.format.separator = dialect.separator;
    lay_out_table(table);
    return table;
}

void refuse_other_text(std::string_view text) {
    const std::string start = ascii_lower(trimmed(text.substr(0, 64)));
    if (start.starts_with("<!doctype") || start.starts_with("<html") || start.starts_with("<?xml")) {
        throw InputError(
            "This is a web page or XML, not a table. If it was downloaded, fetch the raw file instead.");
    }
    if (start.starts_with("{\"") || start.starts_with("[{") || start.starts_with("{\n") ||
        start.starts_with("[\n")) {
        throw InputError("This is JSON, not a table that can be read. Use CSV or .xlsx.");
    }
}

}  // namespace

Table read_table(std::string bytes, const FormatOptions& options, const Control& control) {
    if (is_gzip(bytes)) bytes = gunzip(bytes, control);
    if (is_zip(bytes)) return read_xlsx(bytes, options, control);
    if (!options.sheet.empty()) throw InputError("This is no workbook, so it has no sheet to choose.");
    const DecodedText decoded = decode_text(std::move(bytes), options.encoding);
    refuse_other_text(decoded.text);
    Table table;
    if (is_arff(decoded.text)) {
        table = read_arff(decoded.text, control);
    } else if (!options.separator && is_libsvm(decoded.text)) {
        table = read_libsvm(decoded.text, control);
    } else {
        table = read_delimited(decoded.text, options, control);
    }
    table.format.encoding = decoded.encoding;
    return table;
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
