#pragma once

#include "core/base/matrix.h"

namespace plml {

// The rows of `mapped` and `forces` are padded to whole vectors.

/// The squared distances from a point to its partners.
void measure_partners(const Matrix& mapped, Index point, std::span<const int> partners, double* distances);

/// For each partner k, adds slope × (z_point − z_k) to the point's force, and takes it from the partner's.
void add_pair_forces(const Matrix& mapped, Index point, std::span<const int> partners, const double* slopes,
                     Matrix& forces);

}  // namespace plml
