#pragma once

#include "core/learn/method.h"
#include "core/learn/plml/graph.h"
#include "core/learn/plml/triplets.h"
#include "core/learn/solver.h"

namespace plml {

/// A model, finished or on its way, with the record of its training.
struct TrainingResult {
    Model model;
    /// The stage at work, or `Stage::vote` once the model is finished.
    Stage stage = Stage::vote;
    SolverSummary anchors;
    SolverSummary weights;
    SolverSummary metrics;
    std::vector<Index> pinned_at;  ///< Which anchor each pinned one is.
    double alpha1 = 0;             ///< The value used.
    Index triplet_count = 0;
    Warnings warnings;
    /// Null where the method has none, and in a model that was read from a file.
    std::shared_ptr<const Graph> graph;
    std::shared_ptr<const Triplets> triplets;
};

}  // namespace plml
