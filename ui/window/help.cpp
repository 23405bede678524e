#include "ui/window/help.h"

#include "ui/kit/widgets.h"
#include "ui/window/guide.h"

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

QDialog* guide_window(const Menu& menu) {
    QDialog* dialog = menu.side_window("guide window", "PLML Explorer Guide");
    auto* text = new QTextBrowser;
    text->setAccessibleName("Guide");
    text->document()->setDocumentMargin(16);
    const auto fill = [menu, text] { text->setHtml(guide_html(menu.window, menu.session.style().palette)); };
    menu.session.follow(changed::style, text, fill);
    fill();
    auto* not_found = new QLabel("The guide does not have this text.");
    not_found->hide();
    dialog->setLayout(column_of({text, not_found, search_field(text, not_found)}));
    dialog->resize(820, 640);
    return dialog;
}

}  // namespace

void add_help_items(const Menu& menu) {
    menu.add({"guide", "&Guide", {QKeySequence::HelpContents}},
             [menu, dialog = QPointer<QDialog>()]() mutable {
                 if (!dialog) dialog = guide_window(menu);
                 dialog->show();
                 dialog->raise();
                 dialog->activateWindow();
             });
    menu.add({"about", "&About"}, [menu] {
        QMessageBox::about(
            &menu.window, "About PLML Explorer",
            "<h3>PLML Explorer " PLML_VERSION
            "</h3><p>Free software under the GNU General Public License, version 3 or later, "
            "with no warranty.</p>"
            "<p>The method is by J. Wang, A. Woznica and A. Kalousis. The iris data is by R. A. Fisher and "
            "E. Anderson, the wine data by M. Forina et al., the penguins by K. Gorman and Palmer Station "
            "LTER, and the digits by E. Alpaydin and C. Kaynak.</p>");
    });
}

}  // namespace plml
