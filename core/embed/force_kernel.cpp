#include "core/embed/force_kernel.h"

#include "core/base/simd.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace plml {

namespace {

float rough_cube_root(float value) {
    constexpr int exponent_bias = 0x2a5137a0;
    return std::bit_cast<float>(static_cast<int>(static_cast<float>(std::bit_cast<int>(value)) * (1.0F / 3)) +
                                exponent_bias);
}

float pull(float s) {
    const float root = rough_cube_root(s);
    return -2 * likeness_a * likeness_b * root / (1 + likeness_a * s * root);
}

float push(float s) {
    return 2 * likeness_b / ((0.001F + s) * (1 + likeness_a * s * rough_cube_root(s)));
}

template <int Axes>
using Places = std::array<Lanes<float>, Axes>;

template <int Axes, float (*Force)(float)>
void move_by(const Places<Axes>& others, const Lanes<float>& rates, Places<Axes>& own) {
    for (int i = 0; i < force_lanes; ++i) {
        float s = 0;
        for (int a = 0; a < Axes; ++a) s += (own[a][i] - others[a][i]) * (own[a][i] - others[a][i]);
        const float factor = Force(s);
        for (int a = 0; a < Axes; ++a) {
            const float move = factor * (own[a][i] - others[a][i]);
            const float limited = std::abs(move) < 4 ? std::abs(move) : 4;
            own[a][i] += rates[i] * std::copysign(limited, move);
        }
    }
}

template <int Axes>
void run_steps(const float* from, float* to, std::ptrdiff_t stride, int first, const Lanes<float> rates,
               std::span<const ForceStep> steps) {
    const auto load = [&](int start, Places<Axes>& places) {
        for (int a = 0; a < Axes; ++a) {
            for (int i = 0; i < force_lanes; ++i) places[a][i] = from[a * stride + start + i];
        }
    };
    Places<Axes> own;
    Places<Axes> others;
    load(first, own);
    for (const ForceStep& step : steps) {
        for (int a = 0; a < Axes; ++a) {
            for (int i = 0; i < force_lanes; ++i) others[a][i] = from[a * stride + (*step.partners)[i]];
        }
        move_by<Axes, pull>(others, rates, own);
        for (int k = 0; k < step.pushes; ++k) {
            load(step.first_pushers[k], others);
            move_by<Axes, push>(others, rates, own);
        }
    }
    for (int a = 0; a < Axes; ++a) std::ranges::copy(own[a], to + a * stride + first);
}

}  // namespace

PLML_UNFUSED_KERNEL void apply_forces(const float* from, float* to, std::ptrdiff_t stride, int axes,
                                      int first, const Lanes<float>& rates,
                                      std::span<const ForceStep> steps) {
    if (axes == 2) {
        run_steps<2>(from, to, stride, first, rates, steps);
    } else {
        run_steps<3>(from, to, stride, first, rates, steps);
    }
}

}  // namespace plml
