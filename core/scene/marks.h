#pragma once

#include "core/scene/palette.h"
#include "core/scene/slice.h"

namespace plml {

/// In the order of drawing.
enum class MarkKind { held_out, training, error, fixed, broken };

struct PointMark {
    Index row;  ///< Among the placed rows.
    MarkKind kind;
};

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

/// The points that the layers show, in a mixed order, so that no class buries another.
std::vector<PointMark> point_marks(const SceneInput& input);

/// Whether the model has anchors worth showing: a single one stands for no place.
bool shows_anchors(const SceneInput& input);

}  // namespace plml
