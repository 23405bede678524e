#include "core/base/parallel.h"
#include "core/base/simd.h"
#include "core/data/random.h"
#include "core/embed/umap.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <span>

namespace plml {
namespace {

// UMAP's forces. Two places at the squared distance s are alike by q = 1 / (1 + a s^b). With their difference
// δ, a point moves by
//
//     −2 a b s^(b−1) q δ        towards a linked point, and
//     +2 b q δ / (0.001 + s)    away from a random one,
//
// each cut off at 4 along each axis. The constants are those of min_dist 0.5, for which b is 4/3 to three
// digits. So s^(b−1) is a cube root, which is taken from the number's bits, to within 4%.
constexpr float likeness_a = 0.583F;
constexpr float likeness_b = 4.0F / 3;

/// So many points move side by side.
constexpr int force_lanes = 32;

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

/// Moves the points from `first` on through the `steps`, among the other points' places in `from`. Both
/// arrays have all of one axis and then the next, `stride` apart.
PLML_UNFUSED_KERNEL void apply_forces(const float* from, float* to, std::ptrdiff_t stride, int axes,
                                      int first, const Lanes<float>& rates,
                                      std::span<const ForceStep> steps) {
    if (axes == 2) {
        run_steps<2>(from, to, stride, first, rates, steps);
    } else {
        run_steps<3>(from, to, stride, first, rates, steps);
    }
}

/// Points of about the same degree, which take their steps side by side.
struct Group {
    double pulls_per_epoch = 0;
    /// A point of lower degree than the group's highest takes shorter steps.
    Lanes<float> step_shares{};
    /// Whom each point is pulled to, in turn. A link appears in proportion to its strength.
    std::vector<Lanes<int>> partners;
};

class Descent {
public:
    Descent(const FuzzyGraph& graph, const Matrix& start, int seed, const Control& control)
        : count_(static_cast<int>(start.rows())),
          axes_(static_cast<int>(start.cols())),
          stride_(count_ + force_lanes),
          order_(index_range(count_)),
          groups_(block_count(count_, force_lanes)),
          places_(axes_ * stride_),
          next_(places_),
          random_(seed, Stream::embedding) {
        std::vector<float> degrees(count_);
        for (int i = 0; i < count_; ++i) {
            for (const Link& link : graph[i]) degrees[i] += link.strength;
        }
        std::ranges::stable_sort(order_, std::greater(), [&](int i) { return degrees[i]; });
        std::vector<int> position(count_);
        for (int i = 0; i < count_; ++i) {
            position[order_[i]] = i;
            // The noise parts points that start on one spot.
            for (int a = 0; a < axes_; ++a)
                places_[a * stride_ + i] = static_cast<float>(start(order_[i], a) + 1e-4 * random_.uniform());
        }
        parallel_each(std::ssize(groups_), 16, control,
                      [&](Index g) { fill_group(g, graph, degrees, position); });
    }

    void run_epoch(int epoch, float rate) {
        for (int a = 0; a < axes_; ++a) {
            // The pushers of the last points wrap round to the first.
            for (int i = count_; i < stride_; ++i)
                places_[a * stride_ + i] = places_[a * stride_ + i - count_];
        }
        const Random pushers = random_.fork();
        parallel_blocks(std::ssize(groups_), 16, [&](Index begin, Index end) {
            std::vector<ForceStep> steps;
            for (Index g = begin; g < end; ++g) {
                plan_steps(g, epoch, pushers, steps);
                Lanes<float> rates = groups_[g].step_shares;
                for (float& own : rates) own *= rate;
                apply_forces(places_.data(), next_.data(), stride_, axes_, static_cast<int>(g * force_lanes),
                             rates, steps);
            }
        });
        places_.swap(next_);
    }

    Matrix places() const {
        Matrix places(count_, axes_);
        for (int i = 0; i < count_; ++i) {
            for (int a = 0; a < axes_; ++a) places(order_[i], a) = places_[a * stride_ + i];
        }
        return places.rowwise() - places.colwise().mean();
    }

private:
    void fill_group(Index g, const FuzzyGraph& graph, const std::vector<float>& degrees,
                    const std::vector<int>& position) {
        constexpr int turns_of_a_full_link = 8;
        Group& group = groups_[g];
        const float highest = degrees[order_[g * force_lanes]];
        group.pulls_per_epoch = 2 * highest;
        const auto turns = static_cast<Index>(turns_of_a_full_link * highest) + 1;
        group.partners.resize(turns);
        // Steps of the golden ratio spread each link's turns evenly.
        auto stride = static_cast<Index>(0.618 * static_cast<double>(turns)) + 1;
        while (std::gcd(stride, turns) > 1) ++stride;
        for (Index lane = 0; lane < std::min<Index>(force_lanes, count_ - g * force_lanes); ++lane) {
            const int point = order_[g * force_lanes + lane];
            group.step_shares[lane] = degrees[point] / highest;
            const double spacing = degrees[point] / static_cast<double>(turns);
            auto link = graph[point].begin();
            double left = link->strength - spacing * random_.for_key(-1 - point);
            for (Index turn = 0; turn < turns; ++turn, left -= spacing) {
                while (left < 0 && link + 1 != graph[point].end()) left += (++link)->strength;
                group.partners[turn * stride % turns][lane] = position[link->point];
            }
        }
    }

    void plan_steps(Index g, int epoch, const Random& pushers, std::vector<ForceStep>& steps) const {
        const Group& group = groups_[g];
        steps.clear();
        std::int64_t key = std::int64_t{g} << 32;
        const auto last = static_cast<Index>((epoch + 1) * group.pulls_per_epoch);
        for (auto turn = static_cast<Index>(epoch * group.pulls_per_epoch); turn < last; ++turn) {
            ForceStep& step = steps.emplace_back(ForceStep{
                .partners = &group.partners[turn % group.partners.size()], .pushes = turn % 2 == 0 ? 2 : 3});
            for (int& first : std::span(step.first_pushers).first(step.pushes)) {
                // Never a shift of 0, which would be the point itself.
                first = static_cast<int>(g * force_lanes) + 1 +
                        static_cast<int>(pushers.for_key(key++) * (count_ - 1));
                if (first >= count_) first -= count_;
            }
        }
    }

    int count_;
    int axes_;
    Index stride_;
    std::vector<int> order_;  ///< The points by falling degree, which is how the places are stored.
    std::vector<Group> groups_;
    std::vector<float> places_;
    std::vector<float> next_;
    Random random_;
};

}  // namespace

Matrix umap_places(const FuzzyGraph& graph, const Matrix& start, UmapSchedule schedule, int seed,
                   const Control& control, const UmapObserver& observer) {
    Descent descent(graph, start, seed, control);
    for (int epoch = 0; epoch < schedule.epochs; ++epoch) {
        const float done = static_cast<float>(epoch) / static_cast<float>(schedule.epochs);
        control.check();
        control.report("Embedding", done);
        descent.run_epoch(epoch, schedule.first_rate * (1 - done));
        if (observer) observer([&] { return descent.places(); });
    }
    return descent.places();
}

}  // namespace plml
