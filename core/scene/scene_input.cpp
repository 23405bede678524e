#include "core/scene/scene_input.h"

#include "core/scene/camera.h"
#include "core/scene/layer.h"
#include "core/scene/view_projection.h"

#include <algorithm>

namespace plml {

SceneInput::SceneInput(const Snapshot& snapshot, Method method, ViewState full_view, Palette colours)
    : placed(snapshot.placed), fit(snapshot.fit(method)), view(std::move(full_view)), palette(colours) {
    if (needs_baseline(view.layers) && view.baseline != method) baseline = snapshot.fit(view.baseline);
    if (!fit || view.anchor >= fit->model().anchors.rows()) view.anchor = -1;
    const auto& known = snapshot.layouts[method];
    if (known && shows_embedding(*placed, view) && known->axes() == (shows_3d(*placed, view) ? 3 : 2))
        layout = known;
    if (!fit || !shows_close_up(*placed, view)) view.close_up_row = 0;
    // No other row or anchor lies in a close-up's plane.
    for (const Layer layer : all_layers) {
        if (is_close_up() && layer_spec(layer).draw_marks) view.show_layer(layer, false);
    }
    if (view.image && !view.image->fits(std::ssize(placed->schema.features))) view.image.reset();
    view.anchor_selected = false;
    view.probe.clear();
    view.probe_pinned = false;
    view.selection.clear();
    for (std::size_t a = 0; a < eye_sides.size(); ++a) {
        const double towards_eye =
            view.camera ? view.camera->position.at(a) - view.camera->focus.at(a) : usual_viewpoint.at(a);
        eye_sides.at(a) = towards_eye < 0 ? -1 : 1;
        eye_side_of_plane += towards_eye * view.plane.normal.at(a);
    }
    eye_side_of_plane = view.cutaway == Cutaway::plane && eye_side_of_plane < 0 ? -1 : 1;
    view.camera.reset();
}

bool shows_anchors(const SceneInput& input) {
    return input.view.layers.has(Layer::anchors) && input.fit &&
           method_spec(input.fit->model().settings.method).has_anchors();
}

}  // namespace plml
