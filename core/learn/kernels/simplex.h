#pragma once

#include "core/base/matrix.h"
#include "core/base/simd.h"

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

}  // namespace plml
