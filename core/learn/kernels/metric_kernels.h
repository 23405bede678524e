#pragma once

#include "core/learn/plml/triplets.h"

// The two passes over the points that the metric solver makes. Symmetric matrices travel packed: the lower
// triangle, row by row, padded to whole vectors.
namespace plml {

struct PairGeometry {
    const Matrix& points;
    const Matrix& weights;
    const Triplets& triplets;
};

/// An order of the points in which those with like weights follow each other. The kernels take four points at
/// a time, and are quickest if those share their anchors.
std::vector<int> order_by_anchors(const PairGeometry& geometry, const Control& control = {});

Index packed_size(Index dimensions);
/// Off-diagonal entries are doubled, as a quadratic form needs them.
void pack_form(const Matrix& symmetric, double* packed);
/// Fills the lower triangle only.
Matrix unpack_lower(const double* packed, Index dimensions);

/// For each pair of the chosen points: its squared length under its point's mix of the packed `forms`.
void measure_pairs(const PairGeometry& geometry, const Matrix& forms, std::span<const int> chosen,
                   double* lengths);

/// Adds W_il × coefficient × δδᵀ to row l of `sums`, for each pair δ of the chosen points.
void scatter_pairs(const PairGeometry& geometry, const double* coefficients, std::span<const int> chosen,
                   Matrix& sums);

}  // namespace plml
