#include "ui/plot2d/panes.h"

#include "core/base/text.h"
#include "core/scene/view_projection.h"
#include "ui/style/texts.h"

namespace plml {

Pane pane_for(std::shared_ptr<const Snapshot> snapshot, Method method, const QString& prefix) {
    Pane pane{std::move(snapshot), method};
    if (pane.snapshot->problem.empty())
        pane.title = prefix + to_qt(pane.fit() ? pane.fit()->model().title() : method_title(method));
    if (!pane.fit()) return pane;
    if (const std::optional<double>& accuracy = pane.fit()->accuracy)
        pane.title +=
            "  " + percent_text(*accuracy, pane.snapshot->placed->judged_rows()) +
            (pane.snapshot->placed->scored_rows() > 0 ? " held-out accuracy" : "  cross-validated accuracy");
    if (const PlacedRows& placed = *pane.snapshot->placed; placed.whole)
        pane.title +=
            to_qt("  preview from " + grouped(placed.size()) + " of " + counted(placed.whole->size(), "row"));
    if (pane.fit()->training->stage != Stage::vote) pane.title += "   " + stage_text(*pane.fit()->training);
    return pane;
}

std::vector<Pane> panes_of(const Workspace& workspace) {
    const std::vector<Subject> subjects = workspace.subjects();
    const bool has_pinned = !subjects.empty() && subjects.front().role == Subject::Role::pinned;
    std::vector<Pane> panes;
    for (const Subject& subject : subjects) {
        const auto snapshot = workspace.embedder.pictured(subject);
        const bool is_baseline = subject.role == Subject::Role::baseline;
        const QString prefix = subject.role == Subject::Role::pinned ? "Pinned: " : "Now: ";
        panes.push_back(pane_for(snapshot, is_baseline ? subject.method : snapshot->project.settings.method,
                                 has_pinned ? prefix : QString()));
        if (const auto& before = workspace.before_drag();
            before && &before->placed->all_rows() == &snapshot->placed->all_rows() &&
            subject.role != Subject::Role::pinned)
            panes.back().ghost = before->fit(panes.back().method);
        const bool is_live = workspace.document.in_gesture() || workspace.timeline.is_open();
        if (!is_live && panes.back().fit() != subject.snapshot->fit(subject.method))
            panes.back().title += "  (earlier model)";
    }
    for (std::size_t i = 0; i < panes.size() && has_pinned; ++i)
        panes[i].title += "   " + changed_settings_text(panes[i].snapshot->project.settings,
                                                        panes[1 - i].snapshot->project.settings);
    return panes;
}

std::vector<Pane> mapped_panes(const std::vector<Pane>& panes, const ViewState& view) {
    if (panes.empty() || !shows_3d(*panes.back().snapshot->placed, view)) return panes;
    if (!view.map_beside) return {};
    const Method own = panes.back().snapshot->project.settings.method;
    const auto of_own = std::ranges::find(panes.rbegin(), panes.rend(), own, &Pane::method);
    return {of_own == panes.rend() ? panes.back() : *of_own};
}

int pane_columns(int count, QSizeF room, const Projection& projection, const Look& look) {
    room /= look.magnification;
    if (count != 2) return qCeil(std::sqrt(count));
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
