#pragma once

#include "core/scene/shown_rows.h"
#include "ui/kit/qt_session.h"

#include <QPointF>
#include <QString>

namespace plml {

/// What is under the pointer: a point, an anchor, or nothing.
struct Pick {
    std::optional<Index> row;  ///< Among the placed rows.
    std::optional<Index> anchor;
    /// All rows on the same spot as `row`, in their own order.
    std::vector<Index> stack;
};

/// `to_pixels` maps a projection's places to x and y, and perhaps a depth, of which less is nearer.
Pick pick_at(QPointF at, const SceneInput& input, const Projection& projection,
             const std::function<Matrix(const Matrix&)>& to_pixels);
/// The same on a map, where rows may be shown as pictures.
Pick pick_at(QPointF at, const SceneInput& input, const MapGeometry& map);

/// Selects a point, adds it to the selection, picks an anchor for the weight field, or clears both. Another
/// click on a spot with several rows steps to the next.
void apply_pick(const Pick& pick, const PlacedRows& placed, Qt::KeyboardModifiers modifiers,
                QtSession& session);

/// As rich text, for a tooltip. Empty if nothing is picked.
QString describe(const SceneInput& input, const Pick& pick);

}  // namespace plml
