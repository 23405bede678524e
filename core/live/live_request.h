#pragma once

#include "core/learn/inner_folds.h"
#include "core/learn/training_result.h"
#include "core/project/project.h"

namespace plml {

/// Whether a model of the project is finished only by its inner folds: for its k, or for a score. A drag does
/// without them.
inline bool needs_inner_folds(const Project& project) {
    return makes_choices(project.settings) ||
           (!project.test && std::ranges::count(*project.held_out, true) == 0);
}

struct LiveRequest {
    Project project;
    /// A finished model of this project, as a project file holds one.
    std::shared_ptr<const TrainingResult> known;
    /// Whether to publish a quick preview first, as during a drag.
    bool preview = false;
    /// Whether all methods are on show, and so all need a preview.
    bool preview_all = false;
    /// To be trained after the project's own.
    MethodSet methods = usual_methods();
    /// The ids of rows that the view is built around. A preview from a sample includes them.
    std::vector<int> rows_in_focus;
};

}  // namespace plml
