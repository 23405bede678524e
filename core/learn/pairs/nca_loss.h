#pragma once

#include "core/learn/pairs/pair_loss.h"

namespace plml {

// Neighbourhood components analysis (Goldberger, Roweis, Hinton and Salakhutdinov, 2004). Point i picks a
// neighbour k with the chance p_ik ∝ exp(−d²_ik), and is right with the chance p_i = Σ_{k of i's class} p_ik.
//
//   minimise   Σ_i (1 − p_i),   the expected number of errors
//   slope      c_ik = p_ik ([k is of i's class] − p_i)

class NcaLoss final : public PairLoss {
public:
    using PairLoss::PairLoss;

    /// With more points than this, each one picks only among its nearest.
    static constexpr Index most_for_all_pairs = 400;

    void refresh(const Matrix& map, const Control& control) override;
    double unsettledness(double before, double after) const override;

private:
    LossValue of_point(Index point, std::span<double> distances) const override;
};

}  // namespace plml
