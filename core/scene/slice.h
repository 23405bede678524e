#pragma once

#include "core/scene/projection.h"

namespace plml {

/// What can be chosen as an axis: its position for `SliceChoice::axes`, and its name.
std::vector<std::pair<int, std::string>> axis_choices(const PlacedRows& placed, bool components);

/// The nearest choice that makes sense for these rows: different axes that exist.
SliceChoice valid_choice(const PlacedRows& placed, SliceChoice choice);

/// A flat piece of model space along two or three columns or principal components. Data with one dimension is
/// spread out by class along a second axis.
std::shared_ptr<const Projection> make_slice(const PlacedRows& placed, const SliceChoice& choice, int axes);

}  // namespace plml
