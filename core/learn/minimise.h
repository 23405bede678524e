#pragma once

#include "core/base/matrix.h"

#include <functional>

namespace plml {

/// Gives the value at a place, and writes its slopes there.
using Objective = std::function<double(const Vector& at, Vector& slopes)>;

/// L-BFGS from `start`, for at most so many iterations, and while `goes_on` says so after each. A line search
/// that fails ends it at the last iterate.
Vector minimise(const Objective& objective, const Vector& start, int iterations,
                const std::function<bool(const Vector& at)>& goes_on);

}  // namespace plml
