#include "ui/plot2d/panes.h"

#include "core/scene/projection.h"

namespace plml {

QString changed_settings_text(const Settings& own, const Settings& other) {
    QStringList parts;
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.name == "method" || spec.get(own) == spec.get(other)) continue;
        parts << to_qt(spec.title).toLower().replace("pca", "PCA") + " " + to_qt(spec.text(spec.get(own)));
    }
    return parts.join(", ");
}

QString percent_text(double fraction) {
    // Rounding must not promise a perfect score where there are errors.
    return QString::number(fraction < 1 ? std::min(100 * fraction, 99.9) : 100, 'f', 1) + "%";
}

Pane pane_for(std::shared_ptr<const Snapshot> snapshot, Method method, const QString& prefix) {
    Pane pane{std::move(snapshot), method};
    if (pane.snapshot->problem.empty()) pane.title = prefix + to_qt(method_title(method));
    if (!pane.fit()) return pane;
    if (const std::optional<double>& accuracy = pane.fit()->accuracy)
        pane.title += "  " + percent_text(*accuracy);
    if (pane.fit()->training->stage != Stage::vote) pane.title += "   " + stage_text(*pane.fit()->training);
    return pane;
}

QString stage_text(const TrainingResult& training) {
    if (training.stage == Stage::vote) return "Finished";
    QString name = training.stage == Stage::anchors ? "Placing anchors" : "Learning weights";
    if (training.stage == Stage::metrics) name = "Learning metrics";
    return QString("%1, step %2").arg(name).arg(summary_at_work(training).last().iteration);
}

std::vector<Pane> panes_of(const Workspace& workspace) {
    const auto shown = workspace.shown();
    if (!shown) return {};
    const ViewState& view = workspace.document.view();
    const Settings& settings = shown->project.settings;
    const auto& pinned = workspace.pinned();
    std::vector<Pane> panes;
    if (view.comparison == Comparison::methods && !workspace.shows_3d() && shown->problem.empty()) {
        for (const Method method : compared_methods(settings.method))
            panes.push_back(pane_for(shown, method));
    } else if (view.comparison == Comparison::pinned && !workspace.shows_3d() && pinned &&
               pinned->placed->schema.features == shown->placed->schema.features) {
        panes = {pane_for(pinned, pinned->project.settings.method, "Pinned: "),
                 pane_for(shown, settings.method, "Now: ")};
        panes[0].title += "   " + changed_settings_text(pinned->project.settings, settings);
        panes[1].title += "   " + changed_settings_text(settings, pinned->project.settings);
    } else {
        panes.push_back(pane_for(shown, settings.method));
    }
    return panes;
}

int pane_columns(int count, QSizeF room, const Projection& projection, const Look& look) {
    room /= look.magnification;
    if (count != 2) return count > 2 ? 2 : 1;
    const auto length = [&](int axis) {
        return projection.axes()[axis].extent.high - projection.axes()[axis].extent.low;
    };
    const auto scale = [&](double columns, double rows) {
        return std::min((room.width() / columns - 70) / length(0), (room.height() / rows - 64) / length(1));
    };
    // Side by side is the easier to compare, so stacking must gain something.
    return 1.15 * scale(2, 1) >= scale(1, 2) ? 2 : 1;
}

}  // namespace plml
