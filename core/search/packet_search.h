#pragma once

#include "core/search/distances.h"

// Pixels and lattice samples come in runs. Four that lie close together walk the tree as one packet, each in
// a lane of its own, which spares most of the branches. Every lane rounds as its own distance would.
namespace plml {

inline constexpr int packet_size = simd::double_lanes;

template <int D>
class EuclideanPacket {
public:
    void set(int lane, const EuclideanDistance<D>& distance) {
        for (int a = 0; a < D; ++a) query_[a][lane] = distance.query[a];
    }

    void measure(const Position<D>& point, simd::Doubles& sum) const {
        for (int a = 0; a < D; ++a) sum += (point[a] - query_[a]) * (point[a] - query_[a]);
    }

    void bound(const typename KdTree<D>::Node& node, simd::Doubles& sum) const {
        for (int a = 0; a < D; ++a) {
            const simd::Doubles below = node.low[a] - query_[a];
            const simd::Doubles above = query_[a] - node.high[a];
            simd::Doubles gap = below > above ? below : above;
            gap = gap > 0 ? gap : simd::Doubles{};
            sum += gap * gap;
        }
    }

private:
    simd::Several<D> query_;
};

template <int D>
class MetricPacket {
public:
    void set(int lane, const MahalanobisDistance<D>& distance) {
        for (int a = 0; a < D; ++a) {
            query_[a][lane] = distance.query_[a];
            scales_[a][lane] = distance.scales_[a];
            for (int step = 0; step < D; ++step) forms_[a][step][lane] = distance.forms_[a][step];
        }
    }

    void measure(const Position<D>& point, simd::Doubles& sum) const {
        for (int step = 0; step < D; ++step) {
            simd::Doubles form = forms_[0][step] * (point[0] - query_[0]);
            for (int a = 1; a < D; ++a) form += forms_[a][step] * (point[a] - query_[a]);
            sum += scales_[step] * (form * form);
        }
    }

    void bound(const typename KdTree<D>::Node& node, simd::Doubles& sum) const {
        for (int step = 0; step < D; ++step) {
            simd::Doubles least{};
            simd::Doubles most{};
            for (int a = 0; a < D; ++a) {
                const simd::Doubles at_low = forms_[a][step] * (node.low[a] - query_[a]);
                const simd::Doubles at_high = forms_[a][step] * (node.high[a] - query_[a]);
                least += at_low < at_high ? at_low : at_high;
                most += at_low > at_high ? at_low : at_high;
            }
            simd::Doubles gap = least > -most ? least : -most;
            gap = gap > 0 ? gap : simd::Doubles{};
            sum += scales_[step] * (gap * gap);
        }
    }

private:
    simd::Several<D> query_;
    simd::Several<D> scales_;
    std::array<simd::Several<D>, D> forms_;
};

/// A `NearestList` in each lane.
class NearestLists {
public:
    static constexpr int longest = 32;

    /// Enough points must lie within `reach` to fill the lists.
    NearestLists(int count, const simd::Doubles& reach) : count_(count) {
        for (int place = 0; place < count; ++place) {
            distances_[place] = reach;
            points_[place] = simd::Doubles{} + Neighbour().point;
        }
    }

    bool may_take(const simd::Doubles& distances) const {
        return simd::any(distances <= distances_[count_ - 1]);
    }

    void offer(const simd::Doubles& distances, double point) {
        simd::Doubles moved_distances = distances;
        simd::Doubles moved_points = simd::Doubles{} + point;
        for (int place = 0; place < count_; ++place) {
            const simd::Doubles old_distances = distances_[place];
            const simd::Doubles old_points = points_[place];
            const auto before =
                (distances < old_distances) | ((distances == old_distances) & (point < old_points));
            distances_[place] = before ? moved_distances : old_distances;
            points_[place] = before ? moved_points : old_points;
            moved_distances = before ? old_distances : distances;
            moved_points = before ? old_points : simd::Doubles{} + point;
        }
    }

    void copy_to(int lane, std::span<Neighbour> places) const {
        for (int place = 0; place < count_; ++place)
            places[place] = {distances_[place][lane], static_cast<int>(points_[place][lane])};
    }

private:
    int count_;
    simd::Several<longest> distances_;
    simd::Several<longest> points_;
};

/// `known` are as many points as are wanted, from somewhere near.
template <int D, class Packet>
NearestLists search_packet(const KdTree<D>& tree, const Packet& packet, std::span<const Neighbour> known) {
    simd::Doubles reach{};
    for (const Neighbour& old : known) {
        simd::Doubles distances{};
        packet.measure(tree.position_of(old.point), distances);
        reach = distances > reach ? distances : reach;
    }
    NearestLists lists(static_cast<int>(known.size()), reach);

    simd::Several<64> bounds;
    std::array<int, 64> pending;
    bounds[0] = simd::Doubles{};
    pending[0] = 0;
    for (int waiting = 1; waiting > 0;) {
        const int number = pending[--waiting];
        if (!lists.may_take(bounds[waiting])) continue;
        const auto& node = tree.node(number);
        if (node.right == 0) {
            std::array<int, KdTree<D>::leaf_size> taken;
            simd::Several<KdTree<D>::leaf_size> distances;
            int count = 0;
            for (const auto& entry : tree.entries_of(node)) {
                simd::Doubles sum{};
                packet.measure(entry.position, sum);
                distances[count] = sum;
                taken[count] = entry.point;
                count += lists.may_take(sum);
            }
            for (int i = 0; i < count; ++i) lists.offer(distances[i], taken[i]);
            continue;
        }
        simd::Doubles left{};
        simd::Doubles right{};
        packet.bound(tree.node(number + 1), left);
        packet.bound(tree.node(node.right), right);
        // The nearer child goes on top. One that is out of reach is overwritten, which needs no branch.
        const int left_on_top = simd::sum(left - right) <= 0;
        const int takes_left = lists.may_take(left);
        const int takes_right = lists.may_take(right);
        const int spare = waiting + 2;
        const int left_place = takes_left ? waiting + (takes_right & left_on_top) : spare;
        const int right_place = takes_right ? waiting + (takes_left & (1 - left_on_top)) : spare;
        bounds[left_place] = left;
        pending[left_place] = number + 1;
        bounds[right_place] = right;
        pending[right_place] = node.right;
        waiting += takes_left + takes_right;
    }
    return lists;
}

}  // namespace plml
