#pragma once

#include "core/scene/palette.h"
#include "core/scene/slice.h"

namespace plml {

/// What both views draw from.
struct SceneInput {
    std::shared_ptr<const PlacedRows> placed;
    std::shared_ptr<const Fit> fit;       ///< Null if there is no model.
    std::shared_ptr<const Fit> baseline;  ///< Null unless a layer compares with it.
    /// Without what only the overlay or the camera depends on, so that moving those redraws no scene.
    ViewState view;
    Palette palette;

    SceneInput(const Snapshot& snapshot, Method method, ViewState full_view, Palette colours);
    bool operator==(const SceneInput&) const = default;
};

/// Whether the model has anchors worth showing: a single one stands for no place.
bool shows_anchors(const SceneInput& input);

}  // namespace plml
