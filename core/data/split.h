#pragma once

#include "core/base/errors.h"
#include "core/data/dataset.h"

#include <cstdint>
#include <vector>

namespace plml {

/// For each row of a data set, whether it is held out of training.
using HeldOut = std::vector<bool>;

/// Lists of positions in `rows` that no split may part: a group's rows, and copies of a row, whose answer
/// training would have seen. Equal rows are copies if chance would not give even one of them: n Π p_j < 1,
/// where p_j is the share of the distinct rows that have their value in column j.
std::vector<Rows> inseparable_units(const Dataset& data, const Rows& rows);

/// Takes out the units that would take over a score: those with over a tenth of the rows, and over ten times
/// the median unit's. They always train. None is taken if that would leave a class
/// without rows. `labels` are by position, as the units are. Returns the positions taken.
Rows remove_outsized_units(std::vector<Rows>& units, const std::vector<int>& labels);

/// Says that so many of all `rows` are in such units.
std::string outsized_warning(Index outsized, Index rows);

/// Holds out `share` of each class in whole units, but never all of a class, nor a painted row. A larger
/// share holds out the same rows and more. Says in `warnings` where it could not keep to the share.
HeldOut stratified_holdout(const Dataset& data, double share, std::uint64_t seed,
                           Warnings* warnings = nullptr);

Rows rows_where(const HeldOut& held_out, bool side);

}  // namespace plml
