#pragma once

#include "core/inspect/explanation.h"

namespace plml {

/// The plane through a query and two training points, in which all their distances are true.
struct CloseUp {
    /// The nearest under the learned metric.
    int learned = 0;
    /// The nearest by Euclid or, if that is the same point, the nearest of another class.
    int other = 0;
    /// Two orthonormal directions, one in each row.
    Matrix basis;
};

/// The model needs two dimensions or more.
CloseUp close_up_of(const Explanation& explanation, const TrainingSet& set);

}  // namespace plml
