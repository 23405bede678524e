#include "core/search/screen_kernel.h"

#include "core/base/simd.h"

namespace plml {
namespace {

struct PanelScores {
    simd::Floats front;
    simd::Floats back;
};

unsigned merged_bits(const simd::Ints& bits) {
    simd::Ints merged = bits | __builtin_shufflevector(bits, bits, 4, 5, 6, 7, 0, 1, 2, 3);
    merged |= __builtin_shufflevector(merged, merged, 2, 3, 0, 1, 6, 7, 4, 5);
    return static_cast<unsigned>(merged[0] | merged[1]);
}

}  // namespace

PLML_KERNEL std::ptrdiff_t screen_panels(const float* group, const float* limits, const float* panels,
                                         std::ptrdiff_t terms, std::ptrdiff_t first, std::ptrdiff_t last,
                                         PanelHits& hits) {
    constexpr simd::Ints front_bits{1, 2, 4, 8, 16, 32, 64, 128};
    for (std::ptrdiff_t panel = first; panel < last; ++panel) {
        const float* values = panels + panel * terms * panel_points;
        // Twelve sums, two loaded vectors and one factor just fit the sixteen registers of AVX2.
        std::array<PanelScores, group_queries> scores{};
        for (std::ptrdiff_t term = 0; term < terms; ++term, values += panel_points) {
            const simd::Floats front = simd::at(values);
            const simd::Floats back = simd::at(values + simd::float_lanes);
#pragma GCC unroll 6
            for (std::ptrdiff_t query = 0; query < group_queries; ++query) {
                scores[query].front += group[term * group_queries + query] * front;
                scores[query].back += group[term * group_queries + query] * back;
            }
        }
        simd::Ints all_above = ~simd::Ints{};
#pragma GCC unroll 6
        for (std::ptrdiff_t query = 0; query < group_queries; ++query) {
            all_above &= (scores[query].front > limits[query]) & (scores[query].back > limits[query]);
        }
        if (merged_bits(~all_above) == 0) continue;
#pragma GCC unroll 6
        for (std::ptrdiff_t query = 0; query < group_queries; ++query) {
            hits[query] = merged_bits((~(scores[query].front > limits[query]) & front_bits) |
                                      (~(scores[query].back > limits[query]) & (front_bits << 8)));
        }
        return panel;
    }
    return last;
}

}  // namespace plml
