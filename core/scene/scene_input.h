#pragma once

#include "core/live/layout.h"
#include "core/scene/palette.h"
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

}  // namespace plml
