#pragma once

#include "core/learn/kernels/metric_kernels.h"

namespace plml {

/// Minimise α1 Σ‖M_l‖² + Σ hinge(1 − d²(impostor) + d²(target)) + α2 Σ d²(target), with every M_l ⪰ 0.
struct MetricProblem {
    const Matrix& points;
    const Matrix& weights;
    const Triplets& triplets;
    double alpha1 = 1;
    double alpha2 = 1;
};

/// The pieces of the problem's Lagrangian dual, which has one multiplier γ in [0, 1] for each triplet.
/// `sums` always means the matrices B_l, packed, one in each row.
class MetricDual {
public:
    struct Evaluation {
        Matrix basis;                   ///< The closed form (B_l)₊ / 2α1: one d × d matrix in each row.
        std::array<double, 3> terms{};  ///< Of the primal objective at `basis`.
        Vector gradient;                ///< Of the dual.
    };

    MetricDual(const MetricProblem& problem, Control control);

    /// The sums at γ = 0.
    Matrix pull_sums() const;
    /// By how much the sums change when γ changes by `change`. Points whose γ stands still cost nothing.
    Matrix sums_change(const Vector& change) const;
    /// α1 Σ‖M_l‖². The dual's value is Σγ less this.
    double regulariser(const Matrix& sums) const;
    Evaluation evaluate(const Matrix& sums) const;
    /// For each triplet, the dual's curvature along its multiplier, up to a common factor.
    Vector curvatures() const;

private:
    Matrix scatter(const std::vector<double>& coefficients) const;
    void for_anchors(const std::function<void(Index anchor)>& body) const;

    const MetricProblem& problem_;
    PairGeometry geometry_;
    std::vector<int> order_;
    Control control_;
    Index block_;
};

}  // namespace plml
