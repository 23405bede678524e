#pragma once

#include "core/base/control.h"
#include "core/base/linear_algebra.h"

#include <functional>

namespace plml {

/// Gives rows [begin, end), already centred. Reading by blocks spares a copy of a large table.
using RowReader = std::function<Matrix(Index begin, Index end)>;

/// The directions in which the rows vary, with their variances, largest first. Each direction's largest entry
/// is positive.
EigenPairs principal_components(Index rows, Index columns, const RowReader& read,
                                const Control& control = {});

/// `wanted` is a share of the variance if below 1, else a count. Components without variance are never kept.
Index components_to_keep(const Vector& variances, double wanted);

}  // namespace plml
