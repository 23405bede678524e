#pragma once

#include "core/base/control.h"
#include "core/learn/training_set.h"

#include <array>
#include <span>

namespace plml {

// NCA and LMNN both learn M = LᵀL from a loss that is a sum over points i, and depends only on the squared
// distances d²_ik = ‖z_i − z_k‖² to some partners k, where z = L x. With the slopes c_ik = ∂loss/∂d²_ik,
//
//   ∂loss/∂L = 2 Σ_ik c_ik (z_i − z_k)(x_i − x_k)ᵀ

struct LossValue {
    std::array<double, 3> terms{};  ///< Of the true objective.
    double minimised = 0;           ///< What the slopes belong to, which may be a smoothed objective.

    void operator+=(const LossValue& more) {
        for (std::size_t t = 0; t < terms.size(); ++t) terms.at(t) += more.terms.at(t);
        minimised += more.minimised;
    }
};

class PairLoss {
public:
    explicit PairLoss(const TrainingSet& set) : set_(set), partners_(set.size()) {}
    PairLoss(const PairLoss&) = delete;
    PairLoss& operator=(const PairLoss&) = delete;
    virtual ~PairLoss() = default;

    /// The multiple of the identity that L starts as.
    virtual double natural_scale() const = 0;
    /// Chooses the partners that matter under `map`, for the next round of iterations.
    virtual void refresh(const Matrix& map, const Control& control) = 0;
    /// How far a round that changed the objective from `before` to `after` is from being the last one.
    virtual double unsettledness(double before, double after) const = 0;

    /// Over the present partners. Sets `gradient`. It is in kernels/pair_kernel.cpp.
    LossValue evaluate(const Matrix& map, Matrix& gradient) const;

protected:
    /// Replaces the squared distances to a point's partners by their slopes.
    virtual LossValue of_point(Index point, std::span<double> distances) const = 0;

    /// The points under `map`, and each one's nearest of its own class and of the others there.
    std::pair<std::shared_ptr<const LabelledPoints>, SearchResult> neighbours_under(
        const Matrix& map, int same_class, int other_classes, const Control& control) const;

    const TrainingSet& set_;
    std::vector<Rows> partners_;
};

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

    /// As if each column had a variance of 1, however the data was scaled.
    double natural_scale() const override;
    void refresh(const Matrix& map, const Control& control) override;
    double unsettledness(double before, double after) const override;

private:
    LossValue of_point(Index point, std::span<double> distances) const override;
};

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

    /// Under it, a typical target is as far away as the margin is wide.
    double natural_scale() const override { return natural_scale_; }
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
