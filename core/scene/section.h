#pragma once

#include "core/scene/projection.h"

namespace plml {

/// The part of any projection with three axes that `plane` cuts.
std::shared_ptr<const Projection> make_section(std::shared_ptr<const Projection> volume, const Plane& plane);

}  // namespace plml
