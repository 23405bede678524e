#include "core/embed/umap.h"

#include "core/base/parallel.h"
#include "core/data/principal_components.h"
#include "core/data/random.h"
#include "core/embed/force_kernel.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace plml {
namespace {

constexpr int near_neighbours = 15;

std::vector<Link> beliefs_of(std::span<const Neighbour> all) {
    const auto nearest = all.first(std::min<std::size_t>(all.size(), near_neighbours));
    std::vector<float> beyond;
    double least = 0;
    for (const Neighbour& neighbour : nearest) {
        if (least == 0) least = std::sqrt(neighbour.squared_distance);
        // As a share of the farthest distance, so that single precision holds it at any scale.
        beyond.push_back(least == 0 ? 0
                                    : static_cast<float>((std::sqrt(neighbour.squared_distance) - least) /
                                                         std::sqrt(nearest.back().squared_distance)));
    }
    // The sum is convex and falls with the rate 1 / σ, so Newton's method climbs to the root from 0.
    constexpr float highest_rate = 1e3;
    const float wanted = std::log2(static_cast<float>(nearest.size()));
    float rate = 0;
    while (rate < highest_rate) {
        float excess = -wanted;
        float slope = 1e-9F;
        for (const float distance : beyond) {
            const float belief = std::exp(-rate * distance);
            excess += belief;
            slope += distance * belief;
        }
        if (excess < 1e-3F) break;
        rate = std::min(highest_rate, rate + excess / slope);
    }
    std::vector<Link> links;
    links.reserve(2 * nearest.size());
    for (std::size_t j = 0; j < nearest.size(); ++j)
        links.push_back({nearest[j].point, std::exp(-rate * beyond[j])});
    const float faint = 1 / static_cast<float>(all.size());
    for (std::size_t j = nearest.size(); j < all.size(); ++j) links.push_back({all[j].point, faint});
    return links;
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
          order_(count_),
          groups_(block_count(count_, force_lanes)),
          places_(axes_ * stride_),
          next_(places_),
          random_(seed, Stream::embedding) {
        std::vector<float> degrees(count_);
        for (int i = 0; i < count_; ++i) {
            for (const Link& link : graph[i]) degrees[i] += link.strength;
        }
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::stable_sort(order_, std::greater(), [&](int i) { return degrees[i]; });
        std::vector<int> position(count_);
        for (int i = 0; i < count_; ++i) {
            position[order_[i]] = i;
            // The noise parts points that start on one spot.
            for (int a = 0; a < axes_; ++a)
                places_[a * stride_ + i] = static_cast<float>(start(order_[i], a) + 1e-4 * random_.uniform());
        }
        parallel_blocks(std::ssize(groups_), 16, control.silent(), "", [&](Index begin, Index end) {
            for (Index g = begin; g < end; ++g) fill_group(g, graph, degrees, position);
        });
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
        Index key = g << 32;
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

int linked_neighbours(Index points) {
    return points <= 3000 ? 64 : near_neighbours;
}

FuzzyGraph fuzzy_graph(const NeighbourTable& neighbours, int count, const Control& control) {
    FuzzyGraph graph(neighbours.size());
    parallel_blocks(neighbours.size(), 1024, control.silent(), "", [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) graph[i] = beliefs_of(neighbours.of(i, count));
    });
    const auto own_links = [&](int point) {
        return std::span(graph[point]).first(neighbours.of(point, count).size());
    };
    for (int i = 0; i < neighbours.size(); ++i) {
        for (Link& link : own_links(i)) {
            const std::span<Link> others = own_links(link.point);
            const auto back = std::ranges::find(others, i, &Link::point);
            if (link.point == i) {
                link.strength = 0;
            } else if (back == others.end()) {
                graph[link.point].push_back({i, link.strength});
            } else if (i < link.point) {
                link.strength = back->strength =
                    link.strength + back->strength - link.strength * back->strength;
            }
        }
    }
    return graph;
}

Matrix starting_places(const Matrix& points, int axes, const Control& control) {
    // A few thousand rows find the directions well enough.
    const Index stride = std::max<Index>(1, points.rows() / 4096);
    const Vector mean = points.colwise().mean();
    const auto read = [&](Index begin, Index end) {
        return Matrix(
            points(Eigen::seqN(begin * stride, end - begin, stride), Eigen::indexing::all).rowwise() - mean);
    };
    const Matrix directions =
        principal_components(points.rows() / stride, points.cols(), read, control.silent()).vectors;
    const Index found = std::min<Index>(axes, directions.rows());
    Matrix places = Matrix::Zero(points.rows(), axes);
    places.leftCols(found) = product(points, directions.topRows(found).transpose());
    places.rowwise() -= Vector(places.colwise().mean());
    for (auto axis : places.leftCols(found).colwise()) {
        // By the spread, or one stray row would squeeze all the others onto a dot.
        const double deviation = axis.norm() / std::sqrt(axis.size());
        if (deviation > 0) axis = (axis * (2 / deviation)).cwiseMax(-5).cwiseMin(5);
    }
    return places;
}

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
