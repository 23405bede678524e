#pragma once

#include "core/scene/drawing.h"
#include "core/scene/scene.h"

namespace plml {

/// Each shown class's name on its islands of training rows, the largest islands first.
std::vector<Label> island_names(const Scene& scene);

}  // namespace plml
