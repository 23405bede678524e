#include "ui/commands/help.h"

#include "core/scene/layer.h"
#include "ui/panels/layers_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/style/formulas.h"

#include <QLineEdit>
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

QString score_rows() {
    QString rows;
    for (const Method method : all_methods)
        rows += guide_row(to_qt(method_title(method)), to_qt(method_spec(method).help));
    return rows +
           guide_row("Accuracy",
                     "Measured on rows that training never saw. If there are none, each point is classified "
                     "by the others, which flatters the learned methods.") +
           guide_row("Commonest class",
                     "The score of always answering with the commonest class, which a model must beat.") +
           guide_row("Recall, precision",
                     "Of a class: the share of its rows that are found, and the share of the rows given it "
                     "that have it.") +
           guide_row("Convergence plots",
                     "Each solver's objective and its three terms, by iteration, on a logarithmic scale.") +
           guide_row("Curve buttons",
                     "The one beside a slider plots cross-validated accuracy over the slider's range.") +
           guide_row("Analyse",
                     "Compare says whether PLML beats the other methods, Tune searches the settings, Explain "
                     "shows which features count at each anchor, and Runs lists what you have tried.");
}

QString layer_rows() {
    QString rows;
    for (const Layer layer : all_layers)
        rows += guide_row(to_qt(layer_spec(layer).title), to_qt(layer_spec(layer).help));
    for (const auto& [name, help] : layer_options) rows += guide_row(name, help);
    return rows + guide_row("A dashed ellipse", "The metric is more lenient along it than can be drawn.") +
           guide_row(
               "Embedding",
               "For more than three features: rows that are neighbours for the model lie together. Its "
               "consistency is the share of held-out rows that lie on the colour of their predicted class.") +
           guide_row("Slice",
                     "A flat cut through data with more columns than axes. Points fade with their distance "
                     "from it.");
}

QString setting_rows() {
    QString settings = guide_row(
        "Label column",
        "Whose classes are learned. Choosing another reads the table again, as one step that you can undo.");
    for (const SettingSpec& spec : {points_spec(), noise_spec(), holdout_spec()})
        settings += guide_row(to_qt(spec.title), to_qt(spec.help));
    for (const SettingSpec& spec : setting_specs()) {
        settings += guide_row(to_qt(spec.title) + " " + to_qt(spec.symbol),
                              to_qt(spec.help) + " Default: " + to_qt(spec.text(spec.get(Settings{}))) + ".");
    }
    return settings;
}

QString tool_rows() {
    QString tools;
    for (const ToolSpec& spec : tool_specs()) tools += guide_row(to_qt(spec.title), to_qt(spec.hint));
    tools += guide_row(
        "Inspector",
        "Click a row to see its neighbours, and the columns that make up its distance to the winning class "
        "and to the nearest rival. Click an anchor for the columns that count there.");
    tools += guide_row("Close-up", "The exact plane through the selected row and two of its neighbours.");
    tools += guide_row("Warp",
                       "With the probe, or in a close-up: stretches the map until the ellipse is a circle.");
    tools += guide_row(
        "Rows as Images",
        "If the features are pixels: shows pictures on hover, in the inspector, and on a zoomed map.");
    tools +=
        guide_row("Train on the Shown Classes", "Hide classes in the legend, and train on the others alone.");
    tools += guide_row("Train on these", "Above a slice: trains on just the columns that are the axes.");
    tools += guide_row("Slice Plane, Map Beside",
                       "In 3D: a plane that shows the regions where it cuts, and a map of that plane.");
    tools +=
        guide_row("Cut Away",
                  "In 3D: takes out a corner, or all before the slice plane, and colours the cut by class.");
    tools += guide_row("Sheet of All Anchors",
                       "A small map of each anchor's weight. Click one to see it in the window.");
    tools += guide_row("A held slider",
                       "Brings up the layer that shows its effect, with a purple ghost of where it began. "
                       "The View menu switches this off.");
    tools += guide_row(
        "Preview",
        "On large data, a held slider trains on a sample, and the map's title says how large it is. "
        "All rows are trained and scored when you let go.");
    tools += guide_row("Shape a Metric by Hand",
                       "For two columns: drag an ellipse's square handles, or use the sliders below the map. "
                       "Let the Learner Try then glides to the learned metric, beside yours.");
    tools += guide_row("Angle", "Turns the ellipse that you are shaping, in degrees.");
    tools += guide_row("Length", "How far that ellipse reaches in the direction of its angle.");
    tools += guide_row("Width", "How far it reaches across that direction.");
    tools += guide_row("Sparse", "The brush sprays few points, and leaves gaps for a metric to bridge.");
    tools += guide_row("Save My Answers",
                       "Keeps the goals that you have reached in lessons, and your first answer to each "
                       "question, in one file to hand in.");
    tools +=
        guide_row("Web Page",
                  "Exports the scene, or the whole of a running lesson, as one file that any browser opens.");
    tools += guide_row("Presentation Mode",
                       "Fills the screen. The bar at the top has the methods, the probe's vote and a slider "
                       "of your choice.");
    tools += guide_row("On the map",
                       "Arrow keys pan, plus and minus zoom, and Enter uses the tool at the centre. A middle "
                       "drag pans with any tool.");
    tools += guide_row("In 3D",
                       "Drag or press the arrow keys to orbit, with Shift to pan. Drag the plane's handles, "
                       "or slide it with Page Up and Page Down and tilt it with Alt and the arrows.");
    return tools;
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

QLineEdit* search_field(QTextBrowser* text) {
    auto* field = new QLineEdit;
    field->setAccessibleName("Find in the guide");
    field->setPlaceholderText("Find (Ctrl+F)");
    const auto find_next = [field, text] {
        if (text->find(field->text())) return;
        text->moveCursor(QTextCursor::Start);
        text->find(field->text());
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
    layout->addWidget(search_field(text));
    dialog->resize(820, 640);
    return dialog;
}

}  // namespace

QString guide_html(const QWidget& window, const Palette& palette) {
    QStringList contents;
    QString tables;
    for (const auto& [heading, rows] : {std::pair{"Scores", score_rows()},
                                        {"Layers", layer_rows()},
                                        {"Settings", setting_rows()},
                                        {"Tools", tool_rows()},
                                        {"Keys", key_rows(window)}}) {
        contents << QString("<a href='#%1'>%1</a>").arg(heading);
        tables += guide_table(heading, rows);
    }
    return "<p>" + contents.join(" · ") + "</p>" + method_guide(palette) + tables;
}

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
