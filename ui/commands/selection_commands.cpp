#include "ui/commands/selection_commands.h"

#include "core/base/text.h"
#include "core/project/edits.h"
#include "core/tables/export/tables.h"

#include <set>

namespace plml {

namespace {

/// The positions in `table` of the rows that are selected, or that are not. `offset` is added to its row
/// numbers.
Rows rows_in(const Dataset& table, const ViewState& view, bool selected, int offset = 0) {
    const std::set<int> ids(view.selection.begin(), view.selection.end());
    Rows rows = table.all_rows();
    std::erase_if(rows, [&](int row) { return ids.contains(table.row_numbers[row] + offset) != selected; });
    return rows;
}

Rows data_rows(const Document& document, bool selected) {
    return rows_in(*document.project().data, document.view(), selected);
}

QAction* add_relabel_menu(Document& document, QMenu& menu) {
    QMenu* classes = menu.addMenu("Re&label the Selected Rows");
    classes->setObjectName("relabel selection");
    QObject::connect(classes, &QMenu::aboutToShow, classes, [&document, classes] {
        classes->clear();
        for (int label = 0; const std::string& name : document.project().data->schema.classes) {
            classes->addAction(plain_caption(to_qt(printable(name)).left(60)), [&document, wanted = label++] {
                document.edit("Relabel rows", with_rows_relabelled, data_rows(document, true), wanted);
            });
        }
    });
    return classes->menuAction();
}

}  // namespace

void write_selection(const Document& document, const QString& path) {
    const Project& project = document.project();
    std::vector<Dataset> parts{project.data->subset(data_rows(document, true))};
    if (project.test)
        parts.push_back(project.test->subset(rows_in(*project.test, document.view(), true, test_row_offset)));
    write_file(native_path(path), [&](const Sink& sink) { write_numbered_rows(parts, sink); });
}

void add_selection_commands(const Shell& shell, QMenu& menu) {
    Document& document = shell.workspace.document;
    const auto edit_rows = [&document](const QString& description, bool selected) {
        document.edit(description, without_rows, data_rows(document, selected));
        document.change_view(&ViewState::select, std::vector<int>());
    };
    // A test file's rows are only scored, and cannot be changed.
    const auto has_data_rows = [&document] {
        return std::ranges::any_of(document.view().selection, [](int id) { return id < test_row_offset; });
    };
    for (QAction* action :
         {add_command(shell, menu, {"delete", "&Delete the Selected Rows", {QKeySequence::Delete}},
                      [edit_rows] { edit_rows("Delete rows", true); }),
          add_command(shell, menu, {"train on selection", "&Train on the Selected Rows"},
                      [edit_rows] { edit_rows("Train on the selection", false); }),
          add_relabel_menu(document, menu)})
        enable_when(shell, action, has_data_rows);
    const auto export_rows = [shell, &document] {
        const QString path =
            ask_save_path(shell, "Export the Selected Rows", "-selection.csv", "CSV (*.csv)");
        if (!path.isEmpty() && try_reporting(shell, [&] { write_selection(document, path); }))
            emit shell.workspace.remarked("Wrote " + path);
    };
    for (QAction* action :
         {add_command(shell, menu, {"export selection", "E&xport the Selected Rows…"}, export_rows),
          add_command(shell, menu, {"hide selection", "&Hide the Selected Rows", {Qt::Key_H}},
                      [&document] { document.change_view(&ViewState::hide_selected_rows); })})
        enable_when(shell, action, [&document] { return !document.view().selection.empty(); });
    enable_when(shell,
                add_command(shell, menu, {"show all rows", "Show &All Rows", {QKeySequence("Shift+H")}},
                            [&document] { document.change_view(&ViewState::show_all_rows); }),
                [&document] { return !document.view().hidden_rows.empty(); });
}

}  // namespace plml
