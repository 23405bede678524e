#pragma once

#include "core/data/dataset.h"

#include <cstdint>
#include <vector>

namespace plml {

/// For each row of a data set, whether it is held out of training.
using HeldOut = std::vector<bool>;

/// Holds out `share` of each class, but never all of a class, nor a painted row. Repeats of a row stay on one
/// side, or the score would count answers that training had seen. A larger share holds out the same rows and
/// more. Where there are groups, whole groups are held out instead, until the share is reached.
HeldOut stratified_holdout(const Dataset& data, double share, std::uint64_t seed);

Rows rows_where(const HeldOut& held_out, bool side);

}  // namespace plml
