#pragma once

#include "core/live/snapshot.h"
#include "core/scene/drawing.h"
#include "core/scene/projection.h"
#include "core/scene/slice.h"

namespace plml {

/// What both views draw from.
struct SceneInput {
    std::shared_ptr<const PlacedRows> placed;
    std::shared_ptr<const Fit> fit;        ///< Null if there is no model.
    std::shared_ptr<const Fit> baseline;   ///< Null unless a layer compares with it.
    std::shared_ptr<const Fit> ghost;      ///< The model that a drag began with, or null.
    std::shared_ptr<const Layout> layout;  ///< Null unless the view is of the embedding.
    /// Without what only the overlay or the camera depends on, so that moving those redraws no scene.
    ViewState view;
    Palette palette;
    /// All that a cutaway needs of the camera: its side, as 1 or −1, of each axis and of the plane.
    Point3 eye_sides{};
    double eye_side_of_plane = 0;

    SceneInput(const Snapshot& snapshot, Method method, ViewState full_view, Palette colours);
    bool is_misclassified(Index row) const {
        return fit && fit->answer_for(row).value_or(placed->labels[row]) != placed->labels[row];
    }
    /// Null unless this layer is to show the ghost.
    std::shared_ptr<const Fit> ghost_for(Layer layer) const {
        return view.ghost_layer == layer ? ghost : nullptr;
    }
    bool is_close_up() const { return view.close_up_row != 0; }
    /// While the rows glide or the layout forms, the places between them stand for nothing.
    bool is_moving() const { return layout && layout->state == Layout::State::moving; }
    bool operator==(const SceneInput&) const = default;
};

/// Whether the model has anchors worth showing: a single one stands for no place.
bool shows_anchors(const SceneInput& input);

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

/// The exact plane through a row and two of its neighbours. Its guides are the three points, the Euclidean
/// circle and the learned ellipse.
std::shared_ptr<const Projection> make_close_up(const PlacedRows& placed, const Fit& fit, Index row,
                                                const Explanation& explanation);

// Which projection each view shows. Nothing else chooses one.

bool can_show_3d(const PlacedRows& placed);
/// With fewer dimensions, a slice or the 3D view is exact.
bool can_embed(const PlacedRows& placed);

/// These three say that the view asks for it, and the rows allow it.
bool shows_3d(const PlacedRows& placed, const ViewState& view);
bool shows_embedding(const PlacedRows& placed, const ViewState& view);
bool shows_close_up(const PlacedRows& placed, const ViewState& view);

/// Whether nothing can be drawn until the snapshot has that method's layout.
bool awaits_layout(const Snapshot& snapshot, Method method, const ViewState& view);

/// In 3D, this is the plane that cuts the volume.
std::shared_ptr<const Projection> map_projection(const SceneInput& input);
std::shared_ptr<const Projection> volume_projection(const SceneInput& input);

/// Whether both have the same projections, but for where the plane is.
bool projects_alike(const SceneInput& a, const SceneInput& b);

}  // namespace plml
