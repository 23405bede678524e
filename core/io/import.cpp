#include "core/io/import.h"

#include "core/base/text.h"
#include "core/io/assembler.h"
#include "core/io/cell_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace plml {
namespace {

void drop_empty_classes(Dataset& data) {
    const std::vector<int> sizes = data.class_sizes();
    std::vector<std::string> kept;
    std::vector<int> new_label;
    for (std::size_t label = 0; label < sizes.size(); ++label) {
        new_label.push_back(static_cast<int>(kept.size()));
        if (sizes[label] > 0) kept.push_back(data.schema.classes[label]);
    }
    for (int& label : data.labels) label = new_label[label];
    data.schema.classes = std::move(kept);
}

std::vector<std::string> describe_format(const Table& table, char decimal) {
    const FormatOptions& format = table.format;
    std::vector<std::string> facts;
    if (table.sheets.size() > 1)
        facts.push_back(fmt::format("sheet {} of {}", in_quotes(format.sheet), table.sheets.size()));
    if (format.separator && *format.separator != ',')
        facts.push_back(separator_name(*format.separator) + " as the separator");
    if (decimal == ',') facts.emplace_back("decimal commas");
    if (!format.encoding.empty() && format.encoding != "UTF-8") facts.push_back(format.encoding);
    if (format.skip_lines > 0)
        facts.push_back(counted(format.skip_lines.value_or(0), "line") + " above the table skipped");
    if (format.header == false) facts.emplace_back("no header");
    return facts;
}

/// Where each column of the first table is in the second: by name if both have names, else by position.
std::function<std::optional<int>(const std::string&)> column_matcher(const Table& table,
                                                                     const Schema& schema) {
    const auto by_name = [&table](const std::string& name) -> std::optional<int> {
        const auto column = find_column(table, name);
        return column && ascii_lower(table.names[*column]) == ascii_lower(name) ? column : std::nullopt;
    };
    if (table.format.header == true && schema.has_header) return by_name;

    std::vector<std::string> features;
    for (const Feature& feature : schema.features) {
        if (features.empty() || features.back() != feature.column) features.push_back(feature.column);
    }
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

}  // namespace

Imported import_table(const Table& table, TableProfile profile, const std::vector<Role>& roles,
                      const ColumnOptions& options) {
    const std::vector<std::string> format_facts = describe_format(table, profile.decimal);
    const bool decimal_comma = profile.decimal == ',';
    Assembler assembler(table, std::move(profile), options);
    Schema& schema = assembler.schema();
    schema.decimal_comma = decimal_comma;
    schema.source_columns = table.names;
    schema.has_header = table.format.header == true;
    std::vector<std::string> left_out;
    for (int column = 0; column < table.columns(); ++column) {
        const std::string& name = table.names[column];
        const ColumnKind kind = assembler.column(column).kind;
        if (roles[column] == Role::label) {
            schema.label = name;
            assembler.read_labels(column);
        } else if (roles[column] == Role::group) {
            assembler.read_groups(column);
        } else if (roles[column] == Role::feature) {
            schema.features.push_back({name});
            assembler.add_source({column});
        } else if (roles[column] == Role::one_hot) {
            const Categories& categories = assembler.categories(column, {});
            for (int level = 0; level < std::ssize(categories.names); ++level) {
                schema.features.push_back({name, categories.names[level]});
                assembler.add_source({column, &categories, level});
            }
        } else if (options.features.empty() && kind != ColumnKind::numeric &&
                   (kind != ColumnKind::empty || !table.unnamed.contains(column))) {
            left_out.push_back(
                fmt::format("{} ({})", in_quotes(name),
                            kind == ColumnKind::category ? "text: can be one-hot encoded" : kind_name(kind)));
        }
    }
    if (schema.features.empty()) throw InputError("The columns chosen as features have no values.");
    if (!left_out.empty())
        assembler.warnings().push_back(fmt::format("Columns left out: {}.", listed(left_out, 12)));
    Imported imported = assembler.finish(LabelNeed::required);
    drop_empty_classes(imported.data);
    if (options.label.empty())
        imported.notes.push_back(fmt::format("Took {} as the label.", in_quotes(imported.data.schema.label)));
    if (!format_facts.empty()) imported.notes.push_back(fmt::format("Read with {}.", listed(format_facts)));
    return imported;
}

Imported import_table(const Table& table, const ColumnOptions& options, const Control& control) {
    TableProfile profile = profile_table(table, control);
    const std::vector<Role> roles = choose_roles(table, profile, options);
    return import_table(table, std::move(profile), roles, options);
}

Table read_table_like(std::string bytes, FormatOptions format, const Schema& schema, const Control& control) {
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

Imported import_like(const Table& table, const Schema& schema, const ColumnOptions& options, LabelNeed need,
                     const Control& control) {
    const auto match = column_matcher(table, schema);
    const auto absent = [&](const std::string& name) {
        return InputError(fmt::format("The column {} is absent. This file has {}.", in_quotes(name),
                                      listed_in_quotes(table.names, 20)));
    };
    const bool like_the_first = schema.decimal_comma && table.format.separator != ',';
    Assembler assembler(
        table, profile_table(table, control, like_the_first ? std::optional(',') : std::nullopt), options);
    assembler.schema() = schema;
    std::map<std::string, std::vector<std::string>> levels;
    for (const Feature& feature : schema.features) {
        if (feature.level) levels[feature.column].push_back(*feature.level);
    }
    for (const Feature& feature : schema.features) {
        const std::optional<int> column = match(feature.column);
        if (!column && table.kind != "LIBSVM") throw absent(feature.column);
        FeatureSource source{column.value_or(-1)};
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
    if (need == LabelNeed::optional) return assembler.finish(need);

    const std::optional<int> label = match(schema.label);
    if (!label) throw absent(schema.label);
    assembler.read_labels(*label);
    const std::vector<std::string> unseen(assembler.schema().classes.begin() + std::ssize(schema.classes),
                                          assembler.schema().classes.end());
    if (!unseen.empty())
        assembler.warnings().push_back(
            fmt::format("Classes that training never saw count as errors: {}.", listed_in_quotes(unseen)));
    return assembler.finish(need);
}

}  // namespace plml
