#include "ui/commands/help.h"

#include "ui/commands/guide.h"

#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QTextBrowser>

namespace plml {
namespace {

QLineEdit* search_field(QTextBrowser* text, QLabel* not_found) {
    auto* field = new QLineEdit;
    field->setAccessibleName("Find in the guide");
    field->setPlaceholderText("Find (Ctrl+F)");
    const auto find_next = [field, text, not_found] {
        bool found = text->find(field->text());
        if (!found) {
            text->moveCursor(QTextCursor::Start);
            found = text->find(field->text());
        }
        not_found->setVisible(!found && !field->text().isEmpty());
    };
    QObject::connect(field, &QLineEdit::returnPressed, text, find_next);
    QObject::connect(field, &QLineEdit::textChanged, text, [text, find_next] {
        text->moveCursor(QTextCursor::Start);
        find_next();
    });
    text->addAction({}, QKeySequence::Find, field, [field] {
        field->setFocus();
        field->selectAll();
    });
    return field;
}

QDialog* guide_window(const Shell& shell) {
    QDialog* dialog = add_side_window(shell, "guide window", "PLML Explorer Guide");
    auto* text = new QTextBrowser;
    text->setAccessibleName("Guide");
    text->document()->setDocumentMargin(16);
    const auto fill = [shell, text] {
        text->setHtml(guide_html(shell.window, shell.workspace.look().palette));
    };
    QObject::connect(&shell.workspace, &Workspace::look_changed, text, fill);
    fill();
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(text);
    auto* not_found = new QLabel("The guide does not have this text.");
    not_found->hide();
    layout->addWidget(not_found);
    layout->addWidget(search_field(text, not_found));
    dialog->resize(820, 640);
    return dialog;
}

}  // namespace

void add_help_commands(const Shell& shell, QMenu& menu) {
    shell.actions.guide = add_command(shell, menu, {"guide", "&Guide", {QKeySequence::HelpContents}},
                                      [shell, dialog = QPointer<QDialog>()]() mutable {
                                          if (!dialog) dialog = guide_window(shell);
                                          dialog->show();
                                          dialog->raise();
                                          dialog->activateWindow();
                                      });
    add_command(shell, menu, {"about", "&About"}, [shell] {
        QMessageBox::about(
            &shell.window, "About PLML Explorer",
            "<h3>PLML Explorer " PLML_VERSION
            "</h3><p>Free software under the GNU General Public License, version 3 or later, "
            "with no warranty.</p>"
            "<p>The method is by J. Wang, A. Woznica and A. Kalousis. The iris data is by R. A. Fisher and "
            "E. Anderson, the wine data by M. Forina et al., the penguins by K. Gorman and Palmer Station "
            "LTER, and the digits by E. Alpaydin and C. Kaynak.</p>");
    });
}

}  // namespace plml
