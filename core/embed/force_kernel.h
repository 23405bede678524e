#pragma once

#include <array>
#include <cstddef>
#include <span>

namespace plml {

// UMAP's forces. Two places at the squared distance s are alike by q = 1 / (1 + a s^b). With their difference
// δ, a point moves by
//
//     −2 a b s^(b−1) q δ        towards a linked point, and
//     +2 b q δ / (0.001 + s)    away from a random one,
//
// each cut off at 4 along each axis. The constants are those of min_dist 0.5, for which b is 4/3 to three
// digits. So s^(b−1) is a cube root, which is taken from the number's bits, to within 4%.
inline constexpr float likeness_a = 0.583F;
inline constexpr float likeness_b = 4.0F / 3;

/// So many points move side by side.
inline constexpr int force_lanes = 32;

/// One value for each of those points.
template <class T>
using Lanes = std::array<T, force_lanes>;

/// One pull and a few pushes for each lane.
struct ForceStep {
    const Lanes<int>* partners;
    /// Lane i is pushed by the point `first + i`. Neighbouring memory is as random as any, and far quicker.
    std::array<int, 3> first_pushers;
    int pushes;
};

/// Moves the points from `first` on through the `steps`, among the other points' places in `from`. Both
/// arrays have all of one axis and then the next, `stride` apart.
void apply_forces(const float* from, float* to, std::ptrdiff_t stride, int axes, int first,
                  const Lanes<float>& rates, std::span<const ForceStep> steps);

}  // namespace plml
