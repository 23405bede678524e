#pragma once

#include "core/data/dataset.h"

#include <cstdint>
#include <vector>

namespace plml {

/// For each row of a data set, whether it is held out of training.
using HeldOut = std::vector<bool>;

/// Lists of positions in `rows` that no split may part: a group's rows, and repeats of a row, whose answer
/// training would have seen.
std::vector<Rows> inseparable_units(const Dataset& data, const Rows& rows);

/// Holds out `share` of each class in whole units, but never all of a class, nor a painted row. A larger
/// share holds out the same rows and more.
HeldOut stratified_holdout(const Dataset& data, double share, std::uint64_t seed);

Rows rows_where(const HeldOut& held_out, bool side);

}  // namespace plml
