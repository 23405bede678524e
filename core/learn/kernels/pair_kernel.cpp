#include "core/learn/kernels/pair_kernel.h"

#include "core/base/simd.h"

namespace plml {

PLML_KERNEL void measure_partners(const Matrix& mapped, Index point, std::span<const int> partners,
                                  double* distances) {
    const double* own = row_data(mapped, point);
    for (const int partner : partners) {
        const double* other = row_data(mapped, partner);
        simd::Doubles sum{};
        for (Index a = 0; a < mapped.cols(); a += simd::double_lanes) {
            const simd::Doubles difference = simd::at(own + a) - simd::at(other + a);
            sum += difference * difference;
        }
        *distances++ = simd::sum(sum);
    }
}

PLML_KERNEL void add_pair_forces(const Matrix& mapped, Index point, std::span<const int> partners,
                                 const double* slopes, Matrix& forces) {
    for (const int partner : partners) {
        const double slope = *slopes++;
        if (slope == 0) continue;
        for (Index a = 0; a < mapped.cols(); a += simd::double_lanes) {
            const simd::Doubles force =
                slope * (simd::at(row_data(mapped, point) + a) - simd::at(row_data(mapped, partner) + a));
            simd::at(row_data(forces, point) + a) += force;
            simd::at(row_data(forces, partner) + a) -= force;
        }
    }
}

}  // namespace plml
