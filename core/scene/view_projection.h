#pragma once

#include "core/scene/projection.h"

namespace plml {

// Which projection each view shows. Nothing else chooses one.

bool can_show_3d(const PlacedRows& placed);

/// The view asks for 3D, and the rows allow it.
bool shows_3d(const PlacedRows& placed, const ViewState& view);

/// In 3D, this is the plane that cuts the volume.
std::shared_ptr<const Projection> map_projection(const PlacedRows& placed, const ViewState& view);

std::shared_ptr<const Projection> volume_projection(const PlacedRows& placed, const ViewState& view);

}  // namespace plml
