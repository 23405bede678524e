#pragma once

#include "core/learn/plml/graph.h"

namespace plml {

/// The weight problem in the form that the kernel reads. On the simplex,
///     ‖x − wU‖² = Σ_l w_l ‖x − u_l‖² − ½ Σ_lk w_l w_k ‖u_l − u_k‖²,
/// so only distances are needed, and an iteration costs the same in any number of dimensions.
/// With D_lk = ‖u_l − u_k‖², the gradient is (1 + λ1) G − WD + 2 λ2 LW, up to a constant in each row, which
/// the projection ignores.
/// Rows are padded to whole vectors.
struct WeightTerms {
    const Graph& graph;
    Matrix to_anchors;       ///< G, with enormous padding.
    Matrix between_anchors;  ///< With zero padding.
    std::vector<double> steps;
    double lambda1;
    double lambda2;
};

struct WeightIterates {
    Matrix current;
    Matrix other;  ///< The previous iterate going in, the next one coming out.
    Matrix
        descended;  ///< `current` after a plain gradient step; going in, the same for the previous iterate.
};

struct WeightSums {
    std::array<double, 3> terms{};  ///< Of the objective at `current`.
    double certificate = 0;         ///< How far that objective can be above the optimum.
    double uphill = 0;              ///< Positive if the momentum worked against the step.
};

/// For rows [begin, end): judges the current iterate and takes one FISTA step from it, in a single pass.
WeightSums advance_weights(const WeightTerms& terms, WeightIterates& iterates, double momentum, Index begin,
                           Index end);

}  // namespace plml
