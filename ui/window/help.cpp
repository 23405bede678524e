#include "ui/window/help.h"

#include "ui/panels/formulas.h"

#include <QDialog>
#include <QMessageBox>
#include <QTextBrowser>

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

}  // namespace

QString guide_html(const QWidget& window, const Palette& palette) {
    QString layers;
    for (const LayerSpec& spec : layer_specs()) layers += guide_row(to_qt(spec.title), to_qt(spec.help));
    layers += guide_row("A dashed ellipse", "The metric is more lenient along it than can be drawn.");
    layers += guide_row(
        "Faded points",
        "With more columns than axes, the view is a slice, and points fade with their distance from it.");
    QString settings;
    for (const SettingSpec& spec : setting_specs()) {
        settings += guide_row(to_qt(spec.title) + " " + to_qt(spec.symbol),
                              to_qt(spec.help) + " Default: " + to_qt(spec.text(spec.get(Settings{}))) + ".");
    }
    QString tools;
    for (const ToolSpec& spec : tool_specs()) tools += guide_row(to_qt(spec.title), to_qt(spec.hint));
    tools += guide_row("On the map",
                       "Arrow keys pan, plus and minus zoom, and Enter uses the tool at the centre. A middle "
                       "drag pans with any tool.");
    tools += guide_row("In 3D",
                       "Drag or press the arrow keys to orbit, with Shift to pan. Drag the plane's handles, "
                       "or slide it with Page Up and Page Down and tilt it with Alt and the arrows.");
    QString keys;
    for (const QAction* action : window.findChildren<QAction*>()) {
        if (!action->shortcut().isEmpty() && !action->text().isEmpty())
            keys += guide_row(QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText),
                              action->text().remove('&'));
    }
    QStringList contents;
    QString tables;
    for (const auto& [heading, rows] :
         {std::pair{"Layers", layers}, {"Settings", settings}, {"Tools", tools}, {"Keys", keys}}) {
        contents << QString("<a href='#%1'>%1</a>").arg(heading);
        tables += guide_table(heading, rows);
    }
    return "<p>" + contents.join(" · ") + "</p>" + method_guide(palette) + tables;
}

void add_help_commands(const Shell& shell, QMenu& menu) {
    add_command(shell, menu, {"guide", "&Guide", {QKeySequence::HelpContents}}, [shell] {
        delete shell.window.findChild<QDialog*>("guide window");
        auto* dialog = new QDialog(&shell.window);
        dialog->setObjectName("guide window");
        dialog->setWindowTitle("PLML Explorer Guide");
        auto* text = new QTextBrowser;
        text->setAccessibleName("Guide");
        text->document()->setDocumentMargin(16);
        text->setHtml(guide_html(shell.window, shell.workspace.look().palette));
        (new QVBoxLayout(dialog))->addWidget(text);
        dialog->resize(820, 640);
        dialog->show();
    });
    add_command(shell, menu, {"about", "&About"}, [shell] {
        QMessageBox::about(&shell.window, "About PLML Explorer",
                           "<h3>PLML Explorer " PLML_VERSION
                           "</h3><p>Free software under the GNU General Public License, version 3 or later, "
                           "with no warranty.</p>"
                           "<p>The method is by J. Wang, A. Woznica and A. Kalousis. The iris data is by R. "
                           "A. Fisher and E. Anderson, and the wine data by M. Forina et al.</p>");
    });
}

}  // namespace plml
