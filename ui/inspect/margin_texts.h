#pragma once

#include "core/scene/scene.h"

#include <QString>

namespace plml {

// As rich text. The input must have a fit.

/// A training row's triplets, with the margin of each. Empty if it has none.
QString triplets_html(const SceneInput& input, Index row);

/// The distance between two rows, measured from each.
QString pair_html(const SceneInput& input, Index first, Index second);

}  // namespace plml
