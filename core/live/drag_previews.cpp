#include "core/live/drag_previews.h"

#include <algorithm>

namespace plml {

void DragPreviews::note_shown(const Snapshot& snapshot) {
    if (snapshot.finished)
        finished_ = {snapshot.placed, snapshot.fit()->model(), snapshot.project.pinned_anchors};
    on_show_ = false;
}

/// A change of the vote, or of ellipses shaped by hand, solves nothing, and so needs no sample.
bool DragPreviews::needs_sample(const Project& project, const Finished& finished) const {
    const Settings& settings = project.settings;
    if (!SamplePreview::suits(*finished.placed) || settings.by_hand.replaces(settings.method)) return false;
    const auto solves_anew = [&](const SettingSpec& spec) {
        return spec.stage != Stage::vote && setting_applies(spec, settings.method) &&
               spec.get(settings) != spec.get(finished.model.settings);
    };
    return on_show_ || std::ranges::any_of(setting_specs(), solves_anew) ||
           !same_matrix(project.pinned_anchors, finished.pinned_anchors);
}

std::shared_ptr<const Snapshot> DragPreviews::preview(const LiveRequest& request, const Control& control) {
    if (!request.preview || !finished_ || !needs_sample(request.project, *finished_)) return nullptr;
    const Model& earlier = finished_->model;
    if (!sample_ || sampled_for_ != request.rows_in_focus)
        sample_.emplace(finished_->placed, *earlier.training_set, request.rows_in_focus, control);
    sampled_for_ = request.rows_in_focus;
    auto snapshot = std::make_shared<Snapshot>(Snapshot{request.project, sample_->placed()});
    const Method own = request.project.settings.method;
    for (const Method method : compared_methods(request.methods, own)) {
        if (method == own || request.preview_all)
            snapshot->fit(method) = sample_->train(request.project, method, earlier, control);
    }
    on_show_ = true;
    return snapshot;
}

}  // namespace plml
