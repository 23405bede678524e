#include "core/tables/import/import.h"

#include "core/tables/import/assembler.h"

#include <fmt/format.h>

#include <utility>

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

std::vector<std::string> describe_format(const Table& table, bool decimal_comma) {
    const FormatOptions& format = table.format;
    std::vector<std::string> facts;
    if (table.sheets.size() > 1)
        facts.push_back(fmt::format("sheet {} of {}", in_quotes(format.sheet), table.sheets.size()));
    if (format.separator && *format.separator != ',')
        facts.push_back(separator_name(*format.separator) + " as the separator");
    if (decimal_comma) facts.emplace_back("decimal commas");
    if (!format.encoding.empty() && format.encoding != "UTF-8") facts.push_back(format.encoding);
    if (format.skip_lines > 0)
        facts.push_back(counted(format.skip_lines.value_or(0), "line") + " above the table skipped");
    if (format.header == false && table.kind != FileKind::arrays) facts.emplace_back("no header");
    return facts;
}

std::vector<std::string> describe_guesses(const Schema& schema, const ColumnOptions& options) {
    std::vector<std::string> notes;
    if (const auto columns = label_columns(schema); columns.size() > 1) {
        notes.push_back(fmt::format("Took the {} of 0 and 1 from {} to {} as one label.",
                                    counted(std::ssize(columns), "column"), in_quotes(columns.front()),
                                    in_quotes(columns.back())));
    } else if (options.label.empty()) {
        notes.push_back(fmt::format("Took {} as the label.", in_quotes(schema.label)));
    }
    if (!schema.label_cuts.empty())
        notes.push_back(fmt::format("Cut {} into {}.", in_quotes(schema.label),
                                    counted(std::ssize(schema.classes), "class", "classes")));
    std::vector<std::string> categories;
    for (const Column& column : columns_of(schema)) {
        if (column.is_category) categories.push_back(column.name);
    }
    if (!categories.empty() && options.features.empty())
        notes.push_back(fmt::format("Used {} as {}.", listed_in_quotes(categories, 4),
                                    categories.size() > 1 ? "categories" : "a category"));
    if (options.ids.empty() && !schema.id_columns.empty())
        notes.push_back(fmt::format("Kept {} to name the rows.", listed_in_quotes(schema.id_columns, 3)));
    return notes;
}

void offer_other_roles(const Table& table, const ColumnRoles& chosen, const ColumnOptions& options,
                       Assembler& assembler) {
    Imported& result = assembler.result();
    result.label_choices = gather(table.names, chosen.label.choices);
    const std::string& label = assembler.schema().label;
    if (chosen.label.is_doubtful && !chosen.label.may_be_measurement)
        result.warnings.push_back(
            {fmt::format("{} was taken as the label only for having few values, and may be a measurement. "
                         "Another column can be chosen, or a file of labels.",
                         in_quotes(label)),
             {"label", "labels"}});
    if (const auto companions = gather(table.names, chosen.label.companions); !companions.empty())
        result.note(Remedy::use_as_feature, companions,
                    fmt::format("Left out, since the label is 0 wherever one of these is 1: {}.",
                                listed_in_quotes(companions, 3)),
                    "Such a column can be a feature.");
    if (chosen.label.may_be_measurement)
        result.note(Remedy::cut_in_three, {label},
                    fmt::format("The label {} has so many different numbers that it may be a measurement.",
                                in_quotes(label)),
                    "It can be cut into classes.");
    if (chosen.label.other) {
        const std::string& other = table.names[*chosen.label.other];
        result.note(Remedy::take_as_label, {other},
                    fmt::format("{} was taken as the label, but it could as well be {}.", in_quotes(label),
                                in_quotes(other)),
                    "The label can be chosen.");
    }
    std::set<int> meant = columns_named(table, options.ignore);
    meant.merge(columns_named(table, options.ids));
    for (int column = 0; column < table.columns() && options.features.empty(); ++column) {
        const ColumnProfile& found = assembler.column(column);
        const bool unused = chosen.roles[column] == Role::ignored || chosen.roles[column] == Role::id;
        if (!unused || meant.contains(column) || table.sources[column].purpose == Purpose::about ||
            found.kind != ColumnKind::identifier || !found.mostly_numbers())
            continue;
        result.note(
            Remedy::use_as_feature, {table.names[column]},
            fmt::format("{} looks like an identifier, and is no feature.", in_quotes(table.names[column])),
            "It can be one.");
    }
}

std::set<std::string> columns_asked_for(const Table& table, const Schema& schema,
                                        const ColumnOptions& options) {
    std::set<std::string> names;
    for (const auto* lists : {&options.features, &options.include, &options.one_hot}) {
        for (const int column : columns_named(table, *lists)) names.insert(table.names[column]);
    }
    for (int column = 0; column < table.columns(); ++column) {
        if (table.declared(column) == Declared::feature) names.insert(table.names[column]);
    }
    for (const Feature& feature : schema.features) {
        if (feature.level && options.use_categories == true) names.insert(feature.column);
    }
    return names;
}

}  // namespace

Imported import_table(const Table& table, TableProfile profile, const ColumnRoles& chosen,
                      const ColumnOptions& options) {
    const std::vector<Role>& roles = chosen.roles;

    const bool decimal_comma = profile.decimal == ',';
    Assembler assembler(table, std::move(profile), options);
    Schema& schema = assembler.schema();
    schema.decimal_comma = decimal_comma;
    schema.source_columns = table.names;
    schema.has_header = table.format.header == true;
    std::vector<std::string> left_out;
    schema.label = joined(gather(table.names, chosen.label.columns), ",");
    offer_other_roles(table, chosen, options, assembler);

    for (int column = 0; column < table.columns(); ++column) {
        const std::string& name = table.names[column];
        const ColumnKind kind = assembler.column(column).kind;
        if (roles[column] == Role::label) {
            if (column == chosen.label.columns.front()) assembler.read_labels(chosen.label.columns);
        } else if (roles[column] == Role::group) {
            schema.group = name;
            assembler.read_groups(column);
        } else if (roles[column] == Role::id) {
            schema.id_columns.push_back(name);
            assembler.read_ids(column, name, columns_named(table, options.ids).contains(column));
        } else if (roles[column] == Role::feature && table.declared(column) == Declared::grades) {
            schema.features.push_back({.column = name, .grades = table.sources[column].levels});
            assembler.add_source(
                graded(column, assembler.categories(column, {}), table.sources[column].levels));
        } else if (roles[column] == Role::feature) {
            schema.features.push_back({name});
            assembler.add_source({column});
        } else if (roles[column] == Role::one_hot) {
            const Categories& levels = assembler.categories(column, {});
            for (int level = 0; level < std::ssize(levels.names); ++level) {
                schema.features.push_back({name, levels.names[level]});
                assembler.add_source({column, &levels, level});
            }
        } else if (options.features.empty() && kind != ColumnKind::numeric &&
                   (kind != ColumnKind::empty || !table.sources[column].unnamed)) {
            left_out.push_back(
                fmt::format("{} ({})", in_quotes(name),
                            kind == ColumnKind::category ? "text: can be one-hot encoded" : kind_name(kind)));
        }
    }
    if (schema.features.empty()) throw InputError("The columns chosen as features have no values.");
    if (!left_out.empty())
        assembler.warnings().emplace_back(fmt::format("Columns left out: {}.", listed(left_out, 12)));
    Imported imported = assembler.finish(LabelNeed::required, true);
    drop_empty_classes(imported.data);
    handle_give_aways(imported, columns_asked_for(table, imported.data.schema, options));
    imported.notes = describe_guesses(imported.data.schema, options);
    const std::vector<std::string> format_facts = describe_format(table, decimal_comma);
    if (!format_facts.empty()) imported.notes.push_back(fmt::format("Read with {}.", listed(format_facts)));
    return imported;
}

IdColumn id_column(const Table& table, int column) {
    IdColumn ids{table.names[column], std::vector<std::string>(table.data_rows)};
    for (int row = 0; row < table.rows(); ++row)
        ids.cells[table.row_numbers[row] - 1] = unescape_formula(table.text(row, column));
    return ids;
}

}  // namespace plml
