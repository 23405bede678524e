#include "core/tables/import/import_preview.h"

#include "core/base/text.h"
#include "core/learn/training_set.h"

#include <fmt/format.h>

namespace plml {
namespace {

void describe_table(const Table& table, const ColumnOptions& options, const Control& control,
                    ImportPreview& preview) {
    constexpr int rows_shown = 4;
    TableProfile profile = profile_table(table, control);
    preview.format = table.format;
    preview.format.decimal = profile.decimal;
    preview.sheets = table.sheets;
    for (int column = 0; column < table.columns(); ++column) {
        const ColumnProfile& found = profile.columns[column];
        ImportPreview::Column& shown = preview.columns.emplace_back(
            ImportPreview::Column{table.names[column], found.kind,
                                  found.kind == ColumnKind::numeric ? Role::feature : Role::ignored,
                                  found.missing + (found.mostly_numbers() ? found.texts : 0)});
        shown.names_the_rows = names_the_rows(table, profile, column);
        for (int row = 0; row < std::min(rows_shown, table.rows()); ++row)
            shown.first_cells.push_back(printable(table.at(row, column)));
    }
    const ColumnRoles chosen = choose_roles(table, profile, options);
    for (int column = 0; column < table.columns(); ++column)
        preview.columns[column].role = chosen.roles[column];

    const Imported imported = import_table(table, std::move(profile), chosen, options);
    const Dataset& data = imported.data;
    std::set<std::string> used;
    for (const Feature& feature : data.schema.features) used.insert(feature.column);
    for (ImportPreview::Column& column : preview.columns) {
        if ((column.role == Role::feature || column.role == Role::one_hot) && !used.contains(column.name))
            column.role = Role::ignored;
    }
    preview.summary = fmt::format("{} and {}. Classes: {}.", counted(data.size(), "row"),
                                  counted(data.dimensions(), "feature"), class_list(data, 30));
    preview.warnings = imported.warnings;
    require_two_classes(data, data.all_rows());
}

}  // namespace

ImportPreview ImportPreviewer::preview(const std::function<std::string()>& read, const ReadOptions& options,
                                       const Control& control) {
    ImportPreview preview;
    try {
        if (format_ != options.format) {
            table_ = read_table(read(), options.format, control);
            format_ = options.format;
        }
        describe_table(table_, options.columns, control, preview);
    } catch (const InputError& error) {
        preview.problem = error.what();
    }
    return preview;
}

}  // namespace plml
