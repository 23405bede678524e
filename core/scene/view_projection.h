#pragma once

#include "core/scene/scene_input.h"

namespace plml {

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
