#include "ui/window/guide.h"

#include "core/project/project.h"
#include "core/scene/layer.h"
#include "ui/kit/formulas.h"
#include "ui/settings/settings_panel.h"
#include "ui/tools/toolbox.h"
#include "ui/views/layers_panel.h"

#include <QAction>
#include <QFile>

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

/// The rows of the two-column table that follows `heading` in one of the embedded Markdown files.
QString written_rows(const QString& file_name, const QString& heading) {
    QFile file(":/guide/" + file_name);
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
    for (const SettingSpec& spec : {points_spec(), noise_spec(), holdout_spec()})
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

}  // namespace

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
                                        {"Glossary", written_rows("glossary.md", "Glossary")}}) {
        contents << QString("<a href='#%1'>%1</a>").arg(heading);
        tables += guide_table(heading, rows + written_rows("guide.md", heading));
    }
    return "<p>" + contents.join(" · ") + "</p>" + method_guide(palette) + tables;
}

}  // namespace plml
