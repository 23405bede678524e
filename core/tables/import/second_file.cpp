#include "core/tables/import/second_file.h"

#include "core/base/text.h"
#include "core/storage/text_coding.h"
#include "core/tables/import/assembler.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace plml {
namespace {

std::vector<std::string> feature_columns(const Schema& schema) {
    std::vector<std::string> columns;
    for (const Feature& feature : schema.features) {
        if (columns.empty() || columns.back() != feature.column) columns.push_back(feature.column);
    }
    return columns;
}

/// Programs write the gaps in a name as spaces, underscores or full stops.
std::string loose_spelling(const std::string& name) {
    std::string loose = folded_case(name);
    std::ranges::replace_if(loose, [](char c) { return c == '_' || c == '.'; }, ' ');
    return loose;
}

std::optional<int> column_named_like(const std::string& name, const Table& table, const Schema& schema) {
    auto found = std::ranges::find(table.names, name);
    if (found == table.names.end()) {
        found = std::ranges::find(table.names, loose_spelling(name), loose_spelling);
        // One that the first file had under that very name is another column.
        if (found == table.names.end() || std::ranges::count(schema.source_columns, *found) > 0)
            return std::nullopt;
    }
    return static_cast<int>(found - table.names.begin());
}

/// Where each column of the first table is in the second: by name if both have names, else by position.
std::function<std::optional<int>(const std::string&)> column_matcher(const Table& table,
                                                                     const Schema& schema) {
    if (table.format.header == true && schema.has_header)
        return [&table, &schema](const std::string& name) { return column_named_like(name, table, schema); };

    const std::vector<std::string> features = feature_columns(schema);
    std::vector<std::string> unlabelled = schema.source_columns;
    std::erase(unlabelled, schema.label);
    std::vector<std::string> labelled = features;
    labelled.push_back(schema.label);
    for (const std::vector<std::string>& layout : {schema.source_columns, unlabelled, labelled, features}) {
        if (std::ssize(layout) != table.columns()) continue;
        return [layout](const std::string& name) -> std::optional<int> {
            const auto found = std::ranges::find(layout, name);
            return found == layout.end() ? std::nullopt
                                         : std::optional(static_cast<int>(found - layout.begin()));
        };
    }
    throw InputError(fmt::format(
        "Without a header in both files, columns are matched by position, and {} do not fit the model's {}.",
        counted(table.columns(), "column"), counted(std::ssize(features), "feature")));
}

/// A sparse file leaves out a column of zeros, but only if it is one of its own numbered ones.
bool may_be_all_zeros(const Table& table, std::string_view column) {
    return table.kind == FileKind::libsvm && column.starts_with('f') && parse_number(column.substr(1));
}

/// The guesses that, if wrong, would give answers for the wrong rows or from the wrong columns.
void warn_of_layout(const Table& table, const Schema& schema, Warnings& warnings) {
    if (table.sheets.size() > 1)
        warnings.push_back(
            fmt::format("Read the sheet {}, of {}.", in_quotes(table.format.sheet), table.sheets.size()));
    if (const int lines = table.format.skip_lines.value_or(0); lines > 0)
        warnings.push_back(fmt::format("Skipped {} above the table.", counted(lines, "line")));
    if (schema.has_header && table.format.header != true)
        warnings.emplace_back("There is no header, so the columns were matched by position.");
}

void warn_of_new_levels(const std::string& column, const Categories& found,
                        const std::vector<std::string>& known, Warnings& warnings) {
    std::vector<std::string> unseen = found.names;
    std::erase_if(unseen, [&](const std::string& name) { return std::ranges::count(known, name) > 0; });
    if (unseen.empty()) return;
    warnings.push_back(
        fmt::format("Values of {} that the model has no feature for count as none of its own: {}.",
                    in_quotes(column), listed_in_quotes(unseen)));
}

}  // namespace

Table read_table_like(std::string bytes, FormatOptions format, const Schema& schema, const Control& control) {
    format.one_column_suffices = feature_columns(schema).size() == 1;
    const auto is_numeric_name = [](const Feature& feature) {
        return parse_number(feature.column).has_value();
    };
    if (format.header || !schema.has_header || std::ranges::none_of(schema.features, is_numeric_name))
        return read_table(std::move(bytes), format, control);
    format.header = true;
    Table table = read_table(bytes, format, control);
    if (std::ranges::all_of(schema.features, [&](const Feature& feature) {
            return std::ranges::count(table.names, feature.column) > 0;
        }))
        return table;
    format.header.reset();
    return read_table(std::move(bytes), format, control);
}

Imported import_like(const Table& table, const Schema& schema, const ReadOptions& first, LabelNeed need,
                     const Control& control) {
    const auto match = column_matcher(table, schema);
    const auto absent = [&](const std::string& name) {
        return InputError(fmt::format("The column {} is absent. This file has {}.", in_quotes(name),
                                      listed_in_quotes(table.names, 20)));
    };
    std::optional<char> likely_decimal = schema.decimal_comma ? ',' : first.format.decimal;
    if (table.format.separator == ',') likely_decimal.reset();
    TableProfile profile = profile_table(table, control, likely_decimal);
    std::set<int> own_ids;
    for (int column = 0; column < table.columns(); ++column) {
        if (names_the_rows(table, profile, column)) own_ids.insert(column);
    }
    Assembler assembler(table, std::move(profile), first.columns);
    warn_of_layout(table, schema, assembler.warnings());
    assembler.schema() = schema;
    std::map<std::string, std::vector<std::string>> levels;
    for (const Feature& feature : schema.features) {
        if (feature.level) levels[feature.column].push_back(*feature.level);
    }
    for (const Feature& feature : schema.features) {
        const std::optional<int> column = match(feature.column);
        if (!column && !may_be_all_zeros(table, feature.column)) throw absent(feature.column);
        FeatureSource source{column.value_or(-1)};
        own_ids.erase(source.column);
        if (column && feature.level) {
            source.categories = &assembler.categories(*column, levels[feature.column]);
            source.level = static_cast<int>(std::ranges::find(source.categories->names, *feature.level) -
                                            source.categories->names.begin());
        } else if (column && assembler.column(*column).texts > assembler.column(*column).numbers) {
            throw InputError(fmt::format("The column {} holds text here, where numbers are needed.",
                                         in_quotes(table.names[*column])));
        }
        assembler.add_source(source);
    }
    for (const auto& [name, known] : levels) {
        if (const std::optional<int> column = match(name))
            warn_of_new_levels(name, assembler.categories(*column, known), known, assembler.warnings());
    }
    for (const std::string& name : schema.id_columns) {
        const std::optional<int> column = match(name);
        if (column) assembler.read_ids(*column, name);
        own_ids.erase(column.value_or(-1));
    }
    if (need == LabelNeed::optional) {
        own_ids.erase(match(schema.label).value_or(-1));
        for (const int column : own_ids) assembler.read_ids(column, table.names[column]);
        return assembler.finish(need);
    }

    const std::optional<int> label = match(schema.label);
    if (!label) throw absent(schema.label);
    assembler.read_labels(*label);
    if (const auto group = schema.group.empty() ? std::nullopt : match(schema.group))
        assembler.read_groups(*group);
    const std::vector<std::string> unseen(assembler.schema().classes.begin() + std::ssize(schema.classes),
                                          assembler.schema().classes.end());
    if (!unseen.empty())
        assembler.warnings().push_back(
            fmt::format("Classes that training never saw count as errors: {}.", listed_in_quotes(unseen)));
    return assembler.finish(need);
}

}  // namespace plml
