#include "core/session/frame.h"

#include "core/base/text.h"

namespace plml {

SceneInput Pane::input(const ViewState& view, const Palette& palette) const {
    SceneInput input(*snapshot, method, view, palette);
    if (view.ghost_layer && fit()) input.ghost = ghost;
    return input;
}

Pane pane_for(std::shared_ptr<const Snapshot> snapshot, Method method) {
    Pane pane{std::move(snapshot), method};
    if (pane.snapshot->problem.empty())
        pane.title = pane.fit() ? pane.fit()->model().title() : method_title(method);
    if (!pane.fit()) return pane;
    const PlacedRows& placed = *pane.snapshot->placed;
    if (const std::optional<double>& accuracy = pane.fit()->accuracy)
        pane.title += "  " + percentage(*accuracy, placed.judged_rows()) +
                      (placed.scored_rows() > 0 ? " held-out accuracy" : " cross-validated accuracy");
    if (placed.whole)
        pane.title +=
            "  preview from " + grouped(placed.size()) + " of " + counted(placed.whole->size(), "row");
    if (pane.fit()->training->stage != Stage::vote) pane.title += "   " + stage_text(*pane.fit()->training);
    return pane;
}

std::vector<Pane> mapped_panes(const std::vector<Pane>& panes, const ViewState& view) {
    if (panes.empty() || !shows_3d(*panes.back().snapshot->placed, view)) return panes;
    if (!view.map_beside) return {};
    const auto own = std::ranges::find(panes, Pane::Role::own, &Pane::role);
    return {own == panes.end() ? panes.back() : *own};
}

// Until the first result, the view that was asked for keeps its place in the window.
bool Frame::can_show_3d() const {
    return !shown || plml::can_show_3d(*shown->placed);
}

bool Frame::shows_embedding() const {
    return shown && plml::shows_embedding(*shown->placed, view);
}

bool Frame::shows_close_up() const {
    return shown && plml::shows_close_up(*shown->placed, view);
}

Warnings Frame::warnings() const {
    // Those of a preview would come and go.
    Warnings all =
        shown_fit() && !in_gesture && !shown->placed->whole ? shown_fit()->training->warnings : Warnings();
    append(all, project.source.all_warnings());
    if (!project.settings.own_class_weights.empty())
        all.emplace_back(
            "The classes have the weights that they were given in Python, until you change the class "
            "weights.");
    return all;
}

unsigned changes_between(const Frame& before, const Frame& after) {
    if (before.opening != after.opening) return changed::all;
    const auto if_differ = [&](unsigned part, auto... members) {
        return ((before.*members == after.*members) && ...) ? 0 : part;
    };
    return if_differ(changed::project, &Frame::project) | if_differ(changed::view, &Frame::view) |
           if_differ(changed::file, &Frame::path, &Frame::modified, &Frame::asks_to_save, &Frame::undo_step,
                     &Frame::redo_step) |
           if_differ(changed::gesture, &Frame::in_gesture) |
           if_differ(changed::shown, &Frame::shown, &Frame::trained, &Frame::training, &Frame::pinned,
                     &Frame::emphasises_changes) |
           (before.view == after.view ? if_differ(changed::shown, &Frame::shown_view) : 0) |
           if_differ(changed::layouts, &Frame::layouts, &Frame::in_gesture) |
           if_differ(changed::runs, &Frame::runs) | if_differ(changed::timeline, &Frame::timeline) |
           if_differ(changed::lesson, &Frame::lesson) | if_differ(changed::notice, &Frame::notice) |
           if_differ(changed::activity, &Frame::activity);
}

}  // namespace plml
