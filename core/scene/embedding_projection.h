#pragma once

#include "core/live/layout.h"
#include "core/scene/projection.h"

namespace plml {

/// The rows where the layout has them, and behind each place a blend of the training points near it.
std::shared_ptr<const Projection> make_embedding_projection(std::shared_ptr<const Layout> layout);

}  // namespace plml
