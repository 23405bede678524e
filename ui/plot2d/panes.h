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

    const std::shared_ptr<const Fit>& fit() const { return snapshot->fit(method); }
    const std::string& problem() const { return snapshot->problem_of(method); }
    SceneInput input(const ViewState& view, const Palette& palette = {}) const {
        return {*snapshot, method, view, palette};
    }
};

Pane pane_for(std::shared_ptr<const Snapshot> snapshot, Method method, const QString& prefix = {});

/// One map, or several side by side, as the view asks. None until the project has a first result.
std::vector<Pane> panes_of(const Workspace& workspace);

/// How many columns give `count` maps of data with this shape the most room.
int pane_columns(int count, QSizeF room, const Projection& projection, const Look& look);

}  // namespace plml
