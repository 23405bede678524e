#pragma once

#include "core/live/snapshot.h"
#include "core/scene/scene_input.h"
#include "ui/document/workspace.h"

namespace plml {

/// What one map shows.
struct Pane {
    std::shared_ptr<const Snapshot> snapshot;
    Method method = Method::plml;
    QString title;
    std::shared_ptr<const Fit> ghost;

    const std::shared_ptr<const Fit>& fit() const { return snapshot->fit(method); }
    const std::string& problem() const { return snapshot->problem_of(method); }
    SceneInput input(const ViewState& view, const Palette& palette = {}) const {
        SceneInput input(*snapshot, method, view, palette);
        if (view.ghost_layer && fit()) input.ghost = ghost;
        return input;
    }
};

Pane pane_for(std::shared_ptr<const Snapshot> snapshot, Method method, const QString& prefix = {});

/// One map, or several side by side, as the view asks. None until the project has a first result.
std::vector<Pane> panes_of(const Workspace& workspace);

/// Those that get a map. Beside the 3D view, only the project's own model does.
std::vector<Pane> mapped_panes(const std::vector<Pane>& panes, const ViewState& view);

/// How many columns give `count` maps of data with this shape the most room.
int pane_columns(int count, QSizeF room, const Projection& projection, const Look& look);

}  // namespace plml
