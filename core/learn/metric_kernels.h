#pragma once

#include "core/learn/triplets.h"

// The two passes over the points that the metric solver makes. Symmetric matrices travel packed: the lower
// triangle, row by row, padded to whole vectors.
namespace plml {

/// The non-zero entries of the weights, by rows.
struct SparseWeights {
    explicit SparseWeights(const Matrix& weights);

    std::vector<Index> first{0};
    std::vector<int> anchors;
    std::vector<double> values;
};

struct PairGeometry {
    const Matrix& points;
    const Triplets& triplets;
    SparseWeights weights;
};

Index packed_size(Index dimensions);
/// Off-diagonal entries are doubled, as a quadratic form needs them.
void pack_form(const Matrix& symmetric, double* packed);
/// Fills the lower triangle only.
Matrix unpack_lower(const double* packed, Index dimensions);

/// For each pair of points [begin, end): its squared length under its point's mix of the packed `forms`.
void measure_pairs(const PairGeometry& geometry, const Matrix& forms, Index begin, Index end,
                   double* lengths);

/// Adds W_il × coefficient × δδᵀ to row l of `sums`, for each pair δ of points [begin, end).
void scatter_pairs(const PairGeometry& geometry, const double* coefficients, Index begin, Index end,
                   Matrix& sums);

}  // namespace plml
