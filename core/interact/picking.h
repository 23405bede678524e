#pragma once

#include "core/session/session.h"

namespace plml {

/// A position in a view, in logical pixels from its top left.
using Pixel = Eigen::Vector2d;

inline Pixel pixel_in(const Matrix& pixels, Index row) {
    return {pixels(row, 0), pixels(row, 1)};
}

/// A mouse, a pen or a finger, with the keys that are held.
struct PointerEvent {
    enum class Button { primary, middle, secondary };

    Pixel at = Pixel::Zero();
    Button button = Button::primary;
    bool shift = false;
    bool control = false;
    /// How far away a mark may be, and still be meant. A finger needs more than a mouse.
    double reach = 9;
};

/// What is under the pointer: a point, an anchor, or nothing.
struct Pick {
    std::optional<Index> row;  ///< Among the placed rows.
    std::optional<Index> anchor;
    /// All rows on the same spot as `row`, in their own order.
    std::vector<Index> stack;
};

/// `to_pixels` maps a projection's places to x and y, and perhaps a depth, of which less is nearer.
Pick pick_at(const PointerEvent& pointer, const SceneInput& input, const Projection& projection,
             const std::function<Matrix(const Matrix&)>& to_pixels);
/// The same on a map, where rows may be shown as pictures.
Pick pick_at(const PointerEvent& pointer, const SceneInput& input, const MapGeometry& map);

/// Selects a point, adds it to the selection, picks an anchor for the weight field, or clears both. Another
/// click on a spot with several rows steps to the next.
void apply_pick(const Pick& pick, const PlacedRows& placed, const PointerEvent& pointer, Session& session);

/// As HTML, for a tooltip. Empty if nothing is picked.
std::string describe(const SceneInput& input, const Pick& pick);

}  // namespace plml
