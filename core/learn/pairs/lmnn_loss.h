#pragma once

#include "core/learn/pairs/pair_loss.h"

namespace plml {

// Large margin nearest neighbours (Weinberger and Saul, 2009). The targets j of point i are the k1 Euclidean
// nearest of its class, and k is any point of another class.
//
//   minimise   ½ Σ_ij d²_ij + ½ Σ_ijk max(0, 1 + d²_ij − d²_ik)
//
// Each round adds every k that is then inside a margin to the working set, so that the objective at its start
// is the true one. The solver sees the hinge with its corner rounded, over a width that shrinks from round to
// round.

enum LmnnTerm { lmnn_pull, lmnn_margins };

class LmnnLoss final : public PairLoss {
public:
    LmnnLoss(const TrainingSet& set, int targets, double tolerance, const Control& control);

    /// The multiple of the identity under which a typical target is as far away as the margin is wide.
    double natural_scale() const { return natural_scale_; }
    void refresh(const Matrix& map, const Control& control) override;
    double unsettledness(double before, double after) const override;

private:
    LossValue of_point(Index point, std::span<double> distances) const override;

    /// They come first among a point's partners.
    std::vector<int> target_counts_;
    double natural_scale_ = 1;
    double rounding_ = 2;
    double least_rounding_;
};

}  // namespace plml
