#pragma once

#include "core/learn/solver.h"

#include <cstdint>

namespace plml {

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
