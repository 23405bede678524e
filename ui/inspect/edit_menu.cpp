#include "core/base/text.h"
#include "core/tables/export/csv.h"
#include "ui/inspect/inspect.h"

namespace plml {
namespace {

void add_selection_items(const Menu& menu) {
    QtSession& session = menu.session;
    const auto has_rows = [](const Frame& frame) { return !frame.view.selection.empty(); };
    // A test file's rows are only scored, and cannot be changed.
    const auto has_data_rows = [](const Frame& frame) {
        return std::ranges::any_of(frame.view.selection, [](int id) { return id < test_row_offset; });
    };
    menu.add({"delete", "&Delete the Selected Rows", {QKeySequence::Delete}, has_data_rows},
             session.sending(&Document::delete_selected_rows));
    menu.add({"train on selection", "&Train on the Selected Rows", {}, has_data_rows},
             session.sending(&Document::keep_selected_rows));
    menu.add_menu(
        {"relabel selection", "Re&label the Selected Rows", {}, has_data_rows}, [&session](QMenu& classes) {
            classes.clear();
            for (int label = 0; const std::string& name : session.frame().project.data->schema.classes)
                classes.addAction(plain_caption(to_qt(printable(name)).left(60)),
                                  session.sending(&Document::relabel_selected_rows, label++));
        });
    menu.add({"export selection", "E&xport the Selected Rows…", {}, has_rows}, [menu] {
        menu.export_to("Export the Selected Rows", "-selection.csv", csv_filter,
                       [frame = menu.session.frame()](const Path& path, const Control&) {
                           write_selection(frame, path);
                       });
    });
    menu.add({"hide selection", "&Hide the Selected Rows", {Qt::Key_H}, has_rows},
             session.sending(&ViewState::hide_selected_rows));
    const auto hides_rows = [](const Frame& frame) { return !frame.view.hidden_rows.empty(); };
    menu.add({"show all rows", "Show &All Rows", {QKeySequence("Shift+H")}, hides_rows},
             session.sending(&ViewState::show_all_rows));
}

}  // namespace

void write_selection(const Frame& frame, const Path& path) {
    const Project& project = frame.project;
    std::vector<Dataset> parts{project.data->subset(selected_rows(*project.data, frame.view))};
    if (project.test)
        parts.push_back(
            project.test->subset(selected_rows(*project.test, frame.view, true, test_row_offset)));
    write_file(path, [&](const Sink& sink) { write_numbered_rows(parts, sink); });
}

void add_edit_items(const Menu& menu) {
    QtSession& session = menu.session;
    const auto add_step = [&](const MenuItem& item, std::string Frame::* step, void (Document::*command)()) {
        QAction* action = menu.add(item, session.sending(command));
        action->setEnabled(false);
        session.follow(changed::file, action, [action, text = item.text, &name = session.frame().*step] {
            action->setEnabled(!name.empty());
            action->setText((text + " " + to_qt(name)).trimmed());
        });
    };
    add_step({"undo", "&Undo", {QKeySequence::Undo}}, &Frame::undo_step, &Document::undo);
    add_step({"redo", "&Redo", {QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")}}, &Frame::redo_step,
             &Document::redo);
    menu->addSeparator();
    add_selection_items(menu);
    menu->addSeparator();
    menu.add({"reset settings", "Reset the Learning &Settings"}, session.sending(&Document::reset_settings));
}

}  // namespace plml
