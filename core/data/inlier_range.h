#pragma once

#include "core/base/interval.h"
#include "core/data/dataset.h"

namespace plml {

// The bulk of a column is all its values but a few, at most one in ten on each side, that lie beyond a gap
// ten times as wide as the range of the rest. A long tail has no such gap, and belongs to the bulk.

/// `values` are not empty, and none is NaN.
Interval bulk_of(std::vector<double> values);
/// For each feature. `summaries` are of the same rows.
std::vector<Interval> inlier_ranges(const Matrix& values, const Rows& rows,
                                    const std::vector<FeatureSummary>& summaries,
                                    const Control& control = {});

}  // namespace plml
