#include "core/search/screen_kernel.h"

#include "core/base/simd.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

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

constexpr simd::Ints lane_bits{1, 2, 4, 8, 16, 32, 64, 128};

/// Twelve sums, two loaded vectors and one factor just fit the sixteen registers of AVX2.
std::array<PanelScores, group_size> score_panel(const GroupRows& rows, const float* values,
                                                std::ptrdiff_t terms) {
    std::array<PanelScores, group_size> scores{};
    for (std::ptrdiff_t term = 0; term < terms; ++term, values += panel_points) {
        const simd::Floats front = simd::at(values);
        const simd::Floats back = simd::at(values + simd::float_lanes);
        for (std::ptrdiff_t row = 0; row < group_size; ++row) {
            scores[row].front += rows[row][term] * front;
            scores[row].back += rows[row][term] * back;
        }
    }
    return scores;
}

void take_root(simd::Floats& values) {
    values = values > 0 ? values : simd::Floats{};
    std::array<float, simd::float_lanes> lanes;
    simd::at(lanes.data()) = values;
    for (float& lane : lanes) lane = std::sqrt(lane);
    values = simd::at(lanes.data());
}

using GroupScores = std::array<std::array<float, panel_points>, group_size>;

void store(const std::array<PanelScores, group_size>& scores, GroupScores& into) {
    for (std::ptrdiff_t row = 0; row < group_size; ++row) {
        simd::at(into[row].data()) = scores[row].front;
        simd::at(into[row].data() + simd::float_lanes) = scores[row].back;
    }
}

}  // namespace

PLML_KERNEL std::ptrdiff_t screen_panels(const GroupRows& queries, const float* limits, const float* panels,
                                         std::ptrdiff_t terms, std::ptrdiff_t first, std::ptrdiff_t last,
                                         PanelHits& hits) {
    for (std::ptrdiff_t panel = first; panel < last; ++panel) {
        const auto scores = score_panel(queries, panels + panel * terms * panel_points, terms);
        simd::Ints all_above = ~simd::Ints{};
        for (std::ptrdiff_t query = 0; query < group_size; ++query)
            all_above &= (scores[query].front > limits[query]) & (scores[query].back > limits[query]);
        if (merged_bits(~all_above) == 0) continue;

        store(scores, hits.scores);
        for (std::ptrdiff_t query = 0; query < group_size; ++query) {
            hits.bits[query] = merged_bits((~(scores[query].front > limits[query]) & lane_bits) |
                                           (~(scores[query].back > limits[query]) & (lane_bits << 8)));
        }
        return panel;
    }
    return last;
}

PLML_KERNEL NearestCentres bound_balls(const float* queries, const BallRows& balls, float* bounds,
                                       std::ptrdiff_t stride) {
    const float* constants = queries + balls.terms * panel_points;
    // The factors were lowered for rounding, and a radius must not be.
    const float widening = 1 + 4e-7F * static_cast<float>(balls.terms + 8);
    NearestCentres nearest{};
    nearest.distances.fill(std::numeric_limits<float>::infinity());
    for (std::ptrdiff_t first = 0; first < balls.count; first += group_size) {
        const auto rows = [&](const float* values, std::ptrdiff_t width) {
            GroupRows group;
            for (std::ptrdiff_t row = 0; row < group_size; ++row)
                group[row] = values + std::min(first + row, balls.count - 1) * width;
            return group;
        };
        GroupScores centres;
        GroupScores radii;
        store(score_panel(rows(balls.centres, balls.terms), queries, balls.terms), centres);
        store(score_panel(rows(balls.radii, balls.squares), constants - balls.squares * panel_points,
                          balls.squares),
              radii);
        for (std::ptrdiff_t row = 0; row < std::min(group_size, balls.count - first); ++row) {
            for (const std::ptrdiff_t half : {std::ptrdiff_t{0}, simd::float_lanes}) {
                simd::Floats distance = simd::at(&centres[row][half]) + simd::at(constants + half);
                simd::Floats radius = simd::at(&radii[row][half]) * widening;
                take_root(distance);
                take_root(radius);
                const simd::Floats bound = distance * (1 - 1e-6F) - radius;
                simd::at(bounds + (first + row) * stride + half) = bound > 0 ? bound : simd::Floats{};
                simd::Floats& least = simd::at(&nearest.distances[half]);
                simd::Floats& which = simd::at(&nearest.balls[half]);
                which = distance < least ? simd::Floats{} + static_cast<float>(first + row) : which;
                least = distance < least ? distance : least;
            }
        }
    }
    return nearest;
}

PLML_KERNEL std::ptrdiff_t list_within_limits(const float* bounds, const float* limits, std::ptrdiff_t count,
                                              int* queries) {
    std::ptrdiff_t taken = 0;
    for (std::ptrdiff_t first = 0; first < count; first += panel_points) {
        simd::Ints bits{};
        for (const std::ptrdiff_t half : {std::ptrdiff_t{0}, simd::float_lanes}) {
            const simd::Ints within = simd::at(bounds + first + half) <= simd::at(limits + first + half);
            bits |= within & (lane_bits << static_cast<int>(half));
        }
        for (unsigned left = merged_bits(bits); left != 0; left &= left - 1)
            queries[taken++] = static_cast<int>(first) + std::countr_zero(left);
    }
    return taken;
}

}  // namespace plml
