#include "core/scene/scene_input.h"

#include "core/scene/layer.h"

#include <algorithm>

namespace plml {

SceneInput::SceneInput(const Snapshot& snapshot, Method method, ViewState full_view, Palette colours)
    : placed(snapshot.placed), fit(snapshot.fit(method)), view(std::move(full_view)), palette(colours) {
    if (needs_baseline(view.layers) && view.baseline != method) baseline = snapshot.fit(view.baseline);
    if (!fit || view.anchor >= fit->model().anchors.rows()) view.anchor = -1;
    view.probe.clear();
    view.probe_pinned = false;
    view.selection.clear();
    view.camera.reset();
}

bool shows_anchors(const SceneInput& input) {
    return input.view.layers.has(Layer::anchors) && input.fit &&
           method_spec(input.fit->model().settings.method).has_anchors();
}

}  // namespace plml
