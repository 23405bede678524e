#include "core/io/import/read_table.h"

#include "core/base/text.h"
#include "core/io/formats/archives.h"
#include "core/io/formats/arff.h"
#include "core/io/formats/delimited.h"
#include "core/io/formats/encoding.h"
#include "core/io/formats/libsvm.h"
#include "core/io/formats/unsupported.h"
#include "core/io/formats/xlsx.h"
#include "core/io/formats/zipped_table.h"
#include "core/io/import/table_layout.h"

#include <array>

namespace plml {

namespace {

/// A format of text that its content gives away, and that names its own columns.
struct TextFormat {
    bool (*recognises)(std::string_view text);
    Table (*read)(std::string_view text, const Control& control);
    /// Whether it looks so much like delimited text that a separator given by the user rules it out.
    bool yields_to_separator = false;
};

/// The first one that recognises a text reads it. Any other text is taken to be delimited.
constexpr std::array text_formats{
    TextFormat{.recognises = is_arff, .read = read_arff},
    TextFormat{.recognises = is_libsvm, .read = read_libsvm, .yields_to_separator = true},
};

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
    Table table{.format = options};
    table.cells = split_delimited(text, dialect, line, table.warnings, control);
    table.format.separator = dialect.separator;
    lay_out_table(table);
    return table;
}

Table read_text(std::string_view text, const FormatOptions& options, const Control& control) {
    refuse_other_text(text);
    for (const TextFormat& format : text_formats) {
        const bool ruled_out = format.yields_to_separator && options.separator;
        if (!ruled_out && format.recognises(text)) return format.read(text, control);
    }
    return read_delimited(text, options, control);
}

}  // namespace

Table read_table(std::string bytes, const FormatOptions& options, const Control& control) {
    if (is_zip(bytes) && !is_workbook(bytes)) bytes = only_table_in_zip(bytes, control);
    if (is_gzip(bytes)) bytes = gunzip(bytes, control);
    if (is_zip(bytes)) return read_xlsx(bytes, options, lay_out_table, control);
    if (!options.sheet.empty()) throw InputError("This is no workbook, so it has no sheet to choose.");
    refuse_other_binary(bytes);
    const DecodedText decoded = decode_text(std::move(bytes), options.encoding);
    Table table = read_text(decoded.text, options, control);
    table.format.encoding = decoded.encoding;
    table.format.not_missing = options.not_missing;
    append(table.warnings, decoded.warnings);
    return table;
}

}  // namespace plml
