#include "ui/plot2d/panes.h"

#include "core/scene/projection.h"
#include "ui/style/texts.h"

namespace plml {

Pane pane_for(std::shared_ptr<const Snapshot> snapshot, Method method, const QString& prefix) {
    Pane pane{std::move(snapshot), method};
    if (pane.snapshot->problem.empty()) pane.title = prefix + to_qt(method_title(method));
    if (!pane.fit()) return pane;
    if (const std::optional<double>& accuracy = pane.fit()->accuracy)
        pane.title += "  " + percent_text(*accuracy);
    if (pane.fit()->training->stage != Stage::vote) pane.title += "   " + stage_text(*pane.fit()->training);
    return pane;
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
