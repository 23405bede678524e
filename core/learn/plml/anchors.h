#pragma once

#include "core/base/matrix.h"
#include "core/learn/solver.h"

#include <cstdint>
#include <vector>

namespace plml {

/// Squared distances from any point to all anchors at once.
class AnchorDistances {
public:
    explicit AnchorDistances(const Matrix& anchors);

    /// The number of anchors, rounded up to whole vectors.
    Index width() const { return columns_.cols(); }
    /// Returns the nearest anchor, the earlier one of equals, and writes `width()` distances. Those past the
    /// last anchor are enormous, so that nothing chooses them.
    Index measure(const double* point, double* distances) const;

private:
    Matrix columns_;
};

/// For each point, all weight on its nearest anchor.
Matrix nearest_anchor_weights(const Matrix& points, const Matrix& anchors);

struct AnchorProblem {
    const Matrix& points;
    /// An identity for each point. Drawing by identity keeps most anchors in place when a few points change.
    std::span<const int> random_keys;
    Index count = 20;
    std::uint64_t seed = 1;
    /// Anchors that stay where they are. They count towards `count`.
    Matrix pinned;
    /// If not empty, these are the anchors, but for those that the pinned ones replace.
    Matrix known;
};

struct AnchorSolution {
    Matrix anchors;                ///< Fewer than asked for if there are fewer distinct points.
    std::vector<Index> pinned_at;  ///< Which anchor each pinned one is.
    SolverSummary summary;
};

/// k-means from one k-means++ start. A step's gap is the share by which the step lowered the objective.
AnchorSolution find_anchors(const AnchorProblem& problem, const SolverOptions& options);

}  // namespace plml
