#pragma once

#include "core/scene/layer.h"
#include "core/scene/scene.h"

namespace plml::test {

/// A small picture of the snapshot's own method, on a map or in 3D as the view asks.
inline Scene scene_of(const Snapshot& snapshot, const ViewState& view,
                      std::shared_ptr<const Projection> projection = nullptr, double width = 160) {
    const SceneInput input(snapshot, snapshot.project.settings.method, view, {});
    if (shows_3d(*snapshot.placed, view))
        return {.input = input, .projection = volume_projection(input), .quality = Quality::exact};
    if (!projection) projection = map_projection(input);
    return map_scene(input, {projection, *snapshot.placed, view, nullptr, width, 0.625 * width}, 1,
                     Quality::exact);
}

inline Drawing whole_drawing(const Scene& scene, const Control& control = {}) {
    Fields fields(scene);
    fields.complete(control);
    Drawing drawing = fields.drawing();
    const Drawing marks = draw_marks(scene);
    drawing.markers = marks.markers;
    drawing.lines.insert(drawing.lines.end(), marks.lines.begin(), marks.lines.end());
    drawing.density = marks.density;
    drawing.surfaces.insert(drawing.surfaces.end(), marks.surfaces.begin(), marks.surfaces.end());
    drawing.legend = merged_legend({marks.legend, drawing.legend});
    return drawing;
}

}  // namespace plml::test
