#pragma once

#include "core/scene/scene.h"

#include <QString>

namespace plml {

/// An anchor's classes, its typical row and the columns that count there, as rich text. `shares` is the
/// anchor's row of `feature_shares`.
QString anchor_html(const SceneInput& input, Index anchor, const Vector& shares);

}  // namespace plml
