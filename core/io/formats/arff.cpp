#include "core/io/formats/arff.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/formats/line_reading.h"

#include <fmt/core.h>

#include <algorithm>

namespace plml {
namespace {

/// Removes one value from the front of `text`, and what follows it of `ends`. Either kind of quote may
/// enclose it.
std::string take_value(std::string_view& text, std::string_view ends) {
    text = trimmed(text);
    std::string value;
    if (text.starts_with('\'') || text.starts_with('"')) {
        std::size_t at = 1;
        for (; at < text.size() && text[at] != text[0]; ++at)
            value += text[at] == '\\' && at + 1 < text.size() ? text[++at] : text[at];
        text.remove_prefix(std::min(at + 1, text.size()));
    }
    const std::size_t end = std::min(text.find_first_of(ends), text.size());
    value += text.substr(0, end);
    text.remove_prefix(end < text.size() && text[end] != '{' ? end + 1 : end);
    return std::string(trimmed(value));
}

struct ArffHeader {
    std::vector<std::string> names;
    std::vector<std::string> absent;  ///< What a sparse row means by leaving a column out.
    std::set<int> nominal;

    void add_attribute(std::string_view rest, int line) {
        if (std::ssize(names) == limits::columns) refuse_column_count(line);
        names.push_back(take_value(rest, " \t{"));
        rest = trimmed(rest);
        absent.emplace_back("0");
        if (ascii_lower(rest).starts_with("relational"))
            throw InputError(fmt::format("Line {}: relational ARFF attributes are not supported.", line));
        if (!rest.starts_with('{')) return;
        nominal.insert(static_cast<int>(names.size()) - 1);
        rest.remove_prefix(1);
        absent.back() = take_value(rest, ",}");
    }
};

/// A per cent sign starts a comment, unless it is within quotes or a word.
std::string_view without_comment(std::string_view line) {
    char quote = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        const bool starts_word =
            at == 0 || std::string_view(" \t,").find(line[at - 1]) != std::string_view::npos;
        if (quote != 0) {
            if (line[at] == quote) quote = 0;
            if (line[at] == '\\') ++at;
        } else if (starts_word && (line[at] == '"' || line[at] == '\'')) {
            quote = line[at];
        } else if (starts_word && line[at] == '%') {
            return trimmed(line.substr(0, at));
        }
    }
    return line;
}

/// Empty if the row is malformed.
std::vector<std::string> arff_row(std::string_view line, const ArffHeader& header) {
    std::vector<std::string> row;
    if (!line.starts_with('{')) {
        const std::string_view ends = line.find_first_of(",\t") == std::string_view::npos ? " " : ",\t";
        // Braces after the last value hold the row's weight, which is not used.
        while (!line.empty() && !trimmed(line).starts_with('{') && row.size() <= header.names.size())
            row.push_back(take_value(line, ends));
        return row;
    }
    if (line.find('}') == std::string_view::npos) return {};
    row = header.absent;
    for (line = line.substr(1, line.find('}') - 1); !trimmed(line).empty();) {
        const auto index = entry_index(take_value(line, " \t"));
        if (!index || *index >= std::ssize(row)) return {};
        row[*index] = take_value(line, ",");
    }
    return row;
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
    Table table{.kind = FileKind::arff, .format = {.decimal = '.', .header = true}};
    ArffHeader header;
    bool in_data = false;
    for_each_line(text, '%', control, [&](std::string_view line, int number) {
        if (in_data) {
            const std::vector<std::string> row = arff_row(without_comment(line), header);
            for (const std::string& cell : row) table.cells.add_cell(cell, number);
            table.cells.end_record(number, row.empty());
        } else if (const std::string keyword = ascii_lower(take_value(line, " \t"));
                   keyword == "@attribute") {
            header.add_attribute(line, number);
        } else {
            in_data = keyword == "@data";
        }
        return true;
    });
    if (!in_data || header.names.empty())
        throw InputError("The ARFF file is incomplete: it needs @attribute lines and @data.");
    table.nominal = header.nominal;
    name_columns(table, header.names);
    collect_rows(table, 0);
    return table;
}

}  // namespace plml
