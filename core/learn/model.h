#pragma once

#include "core/learn/settings.h"
#include "core/learn/training_set.h"

#include <memory>

namespace plml {

/// The vote that gives the probabilities.
struct SoftVote {
    int k = 0;
    /// The share of it that is spread evenly over the classes, because the rest claimed too much.
    float doubt = 0;
};

/// What the inner folds have chosen. All is 0 until then.
struct Choices {
    int k = 0;
    SoftVote soft;  ///< Its k differs only if the vote is not soft.
};

/// Everything that prediction needs. The metric at a query q is M(q) = Σ_l w_l(q) M_l + floor × I. A method
/// without anchors has one basis metric, with weight 1 everywhere, and the points' mean stands in for its
/// anchor. The large parts are shared with the pipeline's cache.
struct Model {
    Settings settings;
    std::shared_ptr<const TrainingSet> training_set;
    Matrix anchors;                         ///< m × d, in model space.
    std::shared_ptr<const Matrix> weights;  ///< n × m.
    Matrix basis;                           ///< m × d², as learned: without the floor.

    Choices choices;
    /// Every point's neighbours from the inner folds, if an automatic k has left them behind.
    std::shared_ptr<const NeighbourTable> out_of_fold;

    Index dimensions() const { return anchors.cols(); }
    /// False if every basis metric is 0, and the model measures as Euclid does.
    bool has_metrics() const { return !basis.isZero(0); }
    bool is_by_hand() const { return settings.by_hand.replaces(settings.method) && dimensions() == 2; }
    /// The method's title, or "By hand".
    std::string_view title() const;

    /// The multiple of the identity that is added to every metric.
    double floor() const;
    /// The basis that queries measure with: with the floor, and so positive definite.
    Matrix floored_basis() const;
};

/// Row l of a basis as a d × d matrix.
Matrix basis_metric(const Matrix& basis, Index l);
/// Σ_l weights_l × basis_l, as a d × d matrix.
Matrix mix_metric(const Matrix& basis, const Vector& weights);

}  // namespace plml
