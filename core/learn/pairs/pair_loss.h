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

    LossValue& operator+=(const LossValue& more);
};

class PairLoss {
public:
    explicit PairLoss(const TrainingSet& set) : set_(set), partners_(set.size()) {}
    PairLoss(const PairLoss&) = delete;
    PairLoss& operator=(const PairLoss&) = delete;
    virtual ~PairLoss() = default;

    /// Chooses the partners that matter under `map`, for the next round of iterations.
    virtual void refresh(const Matrix& map, const Control& control) = 0;
    /// How far a round that changed the objective from `before` to `after` is from being the last one.
    virtual double unsettledness(double before, double after) const = 0;

    /// Over the present partners. Sets `gradient`.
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

}  // namespace plml
