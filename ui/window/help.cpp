#include "ui/window/help.h"

#include "core/project/project.h"
#include "core/scene/drawing.h"
#include "core/scene/layer.h"
#include "ui/kit/texts.h"
#include "ui/kit/widgets.h"
#include "ui/settings/settings_panel.h"
#include "ui/tools/toolbox.h"
#include "ui/views/view_controls.h"

#include <QAction>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPointer>
#include <QTextBrowser>
#include <QWidget>

namespace plml {
namespace {

QString guide_row(const QString& name, const QString& text) {
    return "<tr><td width='170'><b>" + name.toHtmlEscaped() + "</b></td><td>" + text.toHtmlEscaped() +
           "</td></tr>";
}

QString guide_table(const QString& heading, const QString& rows) {
    return "<h2><a name='" + heading + "'>" + heading + "</a></h2><table cellpadding='3'>" + rows +
           "</table>";
}

QString method_guide(const Palette& palette) {
    const auto stage = [&](const QString& text, Stage which) {
        return "<p>" + text + "</p>" + formula_html(which, "none", palette);
    };
    return "<h2>The method</h2><p>A nearest-neighbour classifier is only as good as its idea of <i>near</i>. "
           "Parametric Local Metric Learning "
           "(J. Wang, A. Woznica and A. Kalousis, NIPS 2012) learns a different one for each place.</p>" +
           stage("<b>1. Anchors</b> are spread over the data by k-means.", Stage::anchors) +
           stage(
               "<b>2. Weights</b> write each point as a mix of nearby anchors, and change smoothly from "
               "point to point.",
               Stage::weights) +
           stage(
               "<b>3. Metrics</b>, one for each anchor, are learned so that under each point's mix its own "
               "class is near and the others are far.",
               Stage::metrics) +
           stage(
               "<b>4. The vote</b> for a new point is among its nearest training points, under its own "
               "metric.",
               Stage::vote);
}

/// The rows of the two-column table that follows `heading` in resources/guide.md.
QString written_rows(const QString& heading) {
    QFile file(":/guide/guide.md");
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text)) return {};
    const QString table = QString::fromUtf8(file.readAll())
                              .section("# " + heading + "\n", 1)
                              .section("| --- |\n", 1)
                              .section("\n\n", 0, 0);
    QString rows;
    for (const QString& line : table.split('\n', Qt::SkipEmptyParts))
        rows += guide_row(line.section('|', 1, 1).trimmed(), line.section('|', 2, 2).trimmed().remove('`'));
    return rows;
}

QString method_rows() {
    QString rows;
    for (const Method method : all_methods)
        rows += guide_row(to_qt(method_title(method)), to_qt(method_spec(method).help));
    return rows;
}

QString layer_rows() {
    QString rows;
    for (const Layer layer : all_layers)
        rows += guide_row(to_qt(layer_spec(layer).title), to_qt(layer_spec(layer).help));
    for (const auto& [name, help] : layer_options) rows += guide_row(name, help);
    return rows;
}

QString setting_rows() {
    QString rows;
    for (const SettingSpec& spec :
         {slider_named("points").spec, slider_named("noise").spec, slider_named("holdout").spec})
        rows += guide_row(to_qt(spec.title), to_qt(spec.help));
    for (const SettingSpec& spec : setting_specs()) {
        rows += guide_row(to_qt(spec.title) + " " + to_qt(spec.symbol),
                          to_qt(spec.help) + " Default: " + to_qt(default_text(spec)) + ".");
    }
    return rows;
}

QString tool_rows() {
    QString rows;
    for (const ToolSpec& spec : tool_specs()) rows += guide_row(to_qt(spec.title), to_qt(spec.hint));
    return rows;
}

QString key_rows(const QWidget& window) {
    QString keys;
    for (const QAction* action : window.findChildren<QAction*>()) {
        if (!action->shortcut().isEmpty() && !action->text().isEmpty())
            keys += guide_row(QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText),
                              action->text().remove('&'));
    }
    return keys;
}

/// The guide is put together from the same tables as the controls, so it covers every layer, tool and
/// setting. The rest of it is in resources/guide.md.
QString guide_html(const QWidget& window, const Palette& palette) {
    QStringList contents;
    QString tables;
    for (const auto& [heading, rows] : {std::pair{"Scores", method_rows()},
                                        {"Layers", layer_rows()},
                                        {"Settings", setting_rows()},
                                        {"Tools", tool_rows()},
                                        {"Files", {}},
                                        {"Analysis", {}},
                                        {"Teaching", {}},
                                        {"Keys", key_rows(window)},
                                        {"Glossary", {}}}) {
        contents << QString("<a href='#%1'>%1</a>").arg(heading);
        tables += guide_table(heading, rows + written_rows(heading));
    }
    return "<p>" + contents.join(" · ") + "</p>" + method_guide(palette) + tables;
}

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
