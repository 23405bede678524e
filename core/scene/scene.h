#pragma once

#include "core/scene/map_geometry.h"
#include "core/scene/scene_input.h"

namespace plml {

enum class Quality {
    /// Fields stop at a coarser level if the model is slow, so the picture depends on the machine's speed.
    interactive,
    /// The same picture on any machine, however long it takes.
    exact,
};

/// One picture that is wanted: what it shows, through which projection, and how finely.
struct Scene {
    SceneInput input;
    std::shared_ptr<const Projection> projection;
    /// Null in the 3D view.
    std::shared_ptr<const MapGeometry> map;
    double pixel_ratio = 1;
    Quality quality = Quality::interactive;

    /// Whether regions are wanted as outlines, which stay sharp at any size, and not as pixels.
    bool as_vectors = false;
    /// Whether a part of the 3D view is cut away, so that surfaces may be solid.
    bool cut_open = false;

    bool is_3d() const { return !map; }
    /// The box in view, in places.
    std::vector<Interval> visible() const { return map ? map->visible() : view_box(*projection); }
    /// Whether a field looks the same in both, if it is of the same model.
    bool has_frame_of(const Scene& other) const {
        return projection == other.projection && pixel_ratio == other.pixel_ratio &&
               quality == other.quality && input.palette == other.input.palette &&
               (map && other.map ? *map == *other.map : map == other.map);
    }
    bool operator==(const Scene& other) const { return input == other.input && has_frame_of(other); }
};

inline Scene map_scene(SceneInput input, const MapGeometry& geometry, double pixel_ratio, Quality quality) {
    return {std::move(input), geometry.shared_projection(), std::make_shared<MapGeometry>(geometry),
            pixel_ratio, quality};
}

}  // namespace plml
