#include "core/tables/import/assembler.h"
#include "core/tables/import/import.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

// Reads a further table, to test on or to predict, into the features of the first.

namespace plml {
namespace {

/// Programs write the gaps in a name as spaces, underscores or full stops.
std::string loose_spelling(const std::string& name) {
    std::string loose = folded_case(name);
    std::ranges::replace_if(loose, [](char c) { return c == '_' || c == '.'; }, ' ');
    return loose;
}

/// What the first table calls the columns of a second, if one of them has no header.
std::vector<std::string> names_by_position(const Table& table, const Schema& schema) {
    std::vector<std::string> features;
    for (const Feature& feature : schema.features) {
        if (features.empty() || features.back() != feature.column) features.push_back(feature.column);
    }
    std::vector<std::string> unlabelled = schema.source_columns;
    std::vector<std::string> labelled = features;
    for (const std::string& name : label_columns(schema)) {
        std::erase(unlabelled, name);
        labelled.push_back(name);
    }
    // The first file's own columns come before those of its file of labels.
    const Index own = table.columns() - table.label_file_columns;

    std::vector<std::string> leading(schema.source_columns.begin(),
                                     std::ranges::find(schema.source_columns, features.back()));
    leading.push_back(features.back());
    for (std::vector<std::string> layout : {schema.source_columns, unlabelled, labelled, features, leading}) {
        if (std::ssize(layout) != own) continue;
        layout.insert(layout.end(), table.names.begin() + own, table.names.end());
        return layout;
    }
    throw InputError(fmt::format(
        "Without a header in both files, columns are matched by position, and {} do not fit the model's {}.",
        counted(table.columns(), "column"), counted(std::ssize(features), "feature")));
}

/// Where each column of the first table is in the second: by name if both have names, else by position.
auto column_matcher(const Table& table, const Schema& schema) {
    const bool by_name = table.format.header == true && schema.has_header;
    const std::vector<std::string> names = by_name ? table.names : names_by_position(table, schema);
    std::unordered_map<std::string, int> places;
    for (int place = 0; const std::string& name : names) places[name] = place++;
    return [by_name, names, places, &schema](const std::string& name) -> std::optional<int> {
        if (places.contains(name)) return places.at(name);
        const auto found = std::ranges::find(names, loose_spelling(name), loose_spelling);
        // One that the first file had under that very name is another column.
        if (!by_name || found == names.end() || std::ranges::count(schema.source_columns, *found) > 0)
            return std::nullopt;
        return static_cast<int>(found - names.begin());
    };
}

/// A sparse file leaves out a column of zeros, but only if it is one of its own numbered ones.
bool may_be_all_zeros(const Table& table, std::string_view column) {
    return table.kind == FileKind::libsvm && column.starts_with('f') && parse_number(column.substr(1));
}

/// The guesses that, if wrong, would give answers for the wrong rows or from the wrong columns.
void warn_of_layout(const Table& table, const Schema& schema, Warnings& warnings) {
    if (table.sheets.size() > 1)
        warnings.emplace_back(
            fmt::format("Read the sheet {}, of {}.", in_quotes(table.format.sheet), table.sheets.size()));
    if (const int lines = table.format.skip_lines.value_or(0); lines > 0)
        warnings.emplace_back(fmt::format("Skipped {} above the table.", counted(lines, "line")));
    if (schema.has_header && table.format.header != true)
        warnings.emplace_back("There is no header, so the columns were matched by position.");
}

void warn_of_new_levels(const std::string& column, const Categories& found,
                        const std::vector<std::string>& known, Warnings& warnings) {
    std::vector<std::string> unseen = found.names;
    std::erase_if(unseen, [&](const std::string& name) { return std::ranges::count(known, name) > 0; });
    if (unseen.empty()) return;
    warnings.emplace_back(
        fmt::format("Values of {} that the model has no feature for count as none of its own: {}.",
                    in_quotes(column), listed_in_quotes(unseen)));
}

std::map<std::string, std::vector<std::string>> levels_by_column(const Schema& schema) {
    std::map<std::string, std::vector<std::string>> levels;
    for (const Feature& feature : schema.features) {
        if (feature.level) levels[feature.column].push_back(*feature.level);
        if (!feature.grades.empty()) levels[feature.column] = feature.grades;
    }
    return levels;
}

/// Where a second file has a feature of the first. `levels` are those that the first had in that column.
FeatureSource source_of(const Feature& feature, const Table& table, int column,
                        const std::vector<std::string>& levels, Assembler& assembler) {
    if (feature.level) {
        const Categories& found = assembler.categories(column, levels);
        return {column, &found,
                static_cast<int>(std::ranges::find(found.names, *feature.level) - found.names.begin())};
    }
    if (!levels.empty()) return graded(column, assembler.categories(column, levels), levels);
    if (assembler.column(column).texts <= assembler.column(column).numbers &&
        table.declared(column) != Declared::date)
        return {column};
    const std::vector<std::string> truth_values{"0", "1"};
    const FeatureSource truths = graded(column, assembler.categories(column, truth_values), truth_values);
    if (truths.ranks.empty() ||
        std::ranges::any_of(truths.ranks, [](double rank) { return std::isnan(rank); }))
        throw InputError(fmt::format("The column {} holds text here, where numbers are needed.",
                                     in_quotes(table.names[column])));
    return truths;
}

std::string absence_of(const std::string& column, const Table& table) {
    return fmt::format("The column {} is absent. This file has {}.", in_quotes(column),
                       listed_in_quotes(table.names, 20));
}

/// Where columns were chosen, a faulty one may be among those left out.
void require_no_faults(const Table& table, const ColumnOptions& chosen) {
    if (!chosen.ignore.empty() || !chosen.features.empty()) return;
    for (const ColumnSource& source : table.sources) {
        if (!source.fault.empty()) throw InputError(source.fault);
    }
}

/// The labels and groups of rows that a model is scored on.
void read_truth(const Table& table, const Schema& schema, const auto& match, Assembler& assembler) {
    std::vector<int> label;
    for (const std::string& name : label_columns(schema)) {
        const std::optional<int> column = table.label_file_columns == 1 ? table.columns() - 1 : match(name);
        if (!column) throw InputError({absence_of(name, table), {"test-labels"}});
        label.push_back(*column);
    }
    if (table.label_file_columns == 1) label.resize(1);
    assembler.read_labels(label);
    if (const auto group = schema.group.empty() ? std::nullopt : match(schema.group))
        assembler.read_groups(*group);
    const std::vector<std::string> unseen(assembler.schema().classes.begin() + std::ssize(schema.classes),
                                          assembler.schema().classes.end());
    if (!unseen.empty())
        assembler.warnings().emplace_back(
            fmt::format("Classes that training never saw count as errors: {}.", listed_in_quotes(unseen)));
}

}  // namespace

Imported import_like(const Table& table, const Schema& schema, const ReadOptions& first, LabelNeed need,
                     const Control& control) {
    require_no_faults(table, first.columns);
    const auto match = column_matcher(table, schema);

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
    auto levels = levels_by_column(schema);
    for (const Feature& feature : schema.features) {
        const std::optional<int> column = match(feature.column);
        if (!column && !may_be_all_zeros(table, feature.column))
            throw InputError(absence_of(feature.column, table));
        own_ids.erase(column.value_or(-1));
        assembler.add_source(column ? source_of(feature, table, *column, levels[feature.column], assembler)
                                    : FeatureSource{-1});
    }
    for (const auto& [name, known] : levels) {
        if (const std::optional<int> column = match(name); column && !known.empty())
            warn_of_new_levels(name, assembler.categories(*column, known), known, assembler.warnings());
    }
    for (const std::string& name : schema.id_columns) {
        const std::optional<int> column = match(name);
        if (column) assembler.read_ids(*column, name);
        own_ids.erase(column.value_or(-1));
    }
    if (need == LabelNeed::optional) {
        for (const std::string& name : label_columns(schema)) own_ids.erase(match(name).value_or(-1));
        for (const int column : own_ids) assembler.read_ids(column, table.names[column]);
    } else {
        read_truth(table, schema, match, assembler);
    }
    return assembler.finish(need);
}

}  // namespace plml
