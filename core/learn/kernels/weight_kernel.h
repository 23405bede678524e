#pragma once

#include "core/base/matrix.h"
#include "core/base/simd.h"
#include "core/learn/plml/graph.h"

namespace plml {

/// The τ for which max(v − τ, 0) is the projection of v onto the simplex. `width` is a whole number of
/// vectors. `start` must not exceed τ, which holds for (Σ_S v − 1) / |S| with any set S of entries. From
/// there Michelot's iteration rises to τ exactly; if S is the answer's support, as it mostly is in a solver,
/// it needs no step.
inline double simplex_threshold(const double* v, Index width, double start) {
    constexpr simd::Doubles zeros{};
    constexpr simd::Doubles ones{1, 1, 1, 1};
    for (double threshold = start;;) {
        simd::Doubles sum{};
        simd::Doubles count{};
        for (Index l = 0; l < width; l += simd::double_lanes) {
            const auto above = simd::at(v + l) > threshold;
            sum += above ? simd::at(v + l) : zeros;
            count += above ? ones : zeros;
        }
        const double next = (simd::sum(sum) - 1) / simd::sum(count);
        if (!(next > threshold)) return threshold;
        threshold = next;
    }
}

/// The weight problem in the form that the kernel reads. On the simplex,
///     ‖x − wU‖² = Σ_l w_l ‖x − u_l‖² − ½ Σ_lk w_l w_k ‖u_l − u_k‖²,
/// so only distances are needed, and an iteration costs the same in any number of dimensions.
/// With D_lk = ‖u_l − u_k‖², the gradient is (1 + λ1) G − WD + 2 λ2 LW, up to a constant in each row, which
/// the projection ignores.
/// Rows are padded to whole vectors.
struct WeightTerms {
    const Graph& graph;
    Matrix to_anchors;        ///< G, with enormous padding.
    Matrix between_anchors;   ///< With zero padding.
    double anchor_curvature;  ///< ‖U‖₂², with U centred.
    double lambda1;
    double lambda2;
};

/// Times 1 / curvature, FISTA's usual step. On a quadratic, momentum is stable up to 4/3.
inline constexpr double weight_step_factor = 1.3;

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

/// The share of rows [begin, end) in the objective and the certificate.
WeightSums judge_weights(const WeightTerms& terms, const Matrix& weights, Index begin, Index end);

/// Moves rows about `factor` times as far as their neighbours draw them, which must be less than twice. They
/// go in waves, each from one of these bounds to the next, and no two rows of a wave are neighbours.
void relax_weights(const WeightTerms& terms, Matrix& weights, double factor, std::span<const Index> waves);

/// For rows [begin, end): judges the current iterate and takes one FISTA step from it, in a single pass.
WeightSums advance_weights(const WeightTerms& terms, WeightIterates& iterates, double momentum, Index begin,
                           Index end);

}  // namespace plml
