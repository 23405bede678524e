#pragma once

#include "core/base/simd.h"
#include "core/search/neighbour_search.h"

#include <algorithm>
#include <array>
#include <vector>

namespace plml {

template <int D>
using Position = std::array<double, D>;

inline constexpr int mixed_labels = -1;

/// The points that a search may find: those with `label`, or if `inverted` those without it, but never
/// `self`.
struct PointFilter {
    Index self = -1;
    std::optional<int> label;
    bool inverted = false;

    bool admits(int other) const { return !label || other == mixed_labels || (other == *label) != inverted; }
};

/// A k-d tree whose nodes know their boxes and classes, so that a search can prune under any metric and skip
/// a class that it does not want. Points with fewer than D coordinates are padded with zeros.
template <int D>
class KdTree {
public:
    static constexpr int leaf_size = 12;

    struct Entry {
        Position<D> position;
        int point;
        int label;
    };

    struct Node {
        Position<D> low;
        Position<D> high;
        int begin;
        int end;
        int right;  ///< The left child is the next node. 0 in a leaf.
        int label;  ///< The class of all its points, or `mixed_labels`.
    };

    KdTree(const LabelledPoints& source, const Control& control) : labels_(source.labels) {
        entries_.reserve(labels_.size());
        for (int i = 0; i < source.points.rows(); ++i)
            entries_.push_back({positions_.emplace_back(padded(source.points, i)), i, labels_[i]});
        if (!entries_.empty()) build(0, static_cast<int>(entries_.size()), control);
        measure_grain();
        for (int axis = 0; axis < D; ++axis) {
            columns_[axis].resize(entries_.size() + simd::double_lanes);
            for (std::size_t i = 0; i < entries_.size(); ++i) columns_[axis][i] = entries_[i].position[axis];
        }
    }

    static Position<D> padded(const Matrix& points, Index row) {
        Position<D> point{};
        for (Index axis = 0; axis < D; ++axis) point[axis] = axis < points.cols() ? points(row, axis) : 0;
        return point;
    }

    int label_of(Index point) const { return labels_[point]; }
    const Position<D>& position_of(Index point) const { return positions_[point]; }
    /// The median squared diagonal of a leaf: queries this close visit much the same leaves.
    double squared_grain() const { return squared_grain_; }
    const Node& node(int number) const { return nodes_[number]; }
    std::span<const Entry> entries() const { return entries_; }
    std::span<const Entry> entries_of(const Node& node) const {
        return std::span(entries_).subspan(node.begin, node.end - node.begin);
    }

    /// `distance` gives the squared distances to four positions at once, and a lower bound for a node's box.
    template <class Distance>
    void search(const Distance& distance, const PointFilter& filter, NearestList list) const {
        struct Pending {
            double bound;
            int node;
        };
        std::array<Pending, 64> pending;
        int waiting = 0;
        if (!nodes_.empty()) pending[waiting++] = {0, 0};
        while (waiting > 0) {
            Pending next = pending[--waiting];
            while (next.bound <= list.reach() && filter.admits(nodes_[next.node].label)) {
                const Node& node = nodes_[next.node];
                if (node.end - node.begin <= scanned_size) {
                    search_leaf(node, distance, filter, list);
                    break;
                }
                const Pending left{distance.bound(nodes_[next.node + 1]), next.node + 1};
                const Pending right{distance.bound(nodes_[node.right]), node.right};
                const bool left_first = left.bound <= right.bound;
                pending[waiting++] = left_first ? right : left;
                next = left_first ? left : right;
            }
        }
    }

private:
    /// A lone query measures four points at once, so it gains nothing from smaller nodes than this.
    static constexpr int scanned_size = 32;

    template <class Distance>
    void search_leaf(const Node& node, const Distance& distance, const PointFilter& filter,
                     NearestList& list) const {
        for (int first = node.begin; first < node.end; first += simd::double_lanes) {
            simd::AlignedDoubles distances{};
            distance.measure(
                [&](int axis) -> const simd::Doubles& { return simd::at(&columns_[axis][first]); },
                distances);
            if (simd::least(distances) > list.reach()) continue;
            for (int i = first; i < std::min<int>(first + simd::double_lanes, node.end); ++i) {
                const Entry& entry = entries_[i];
                const double squared = distances[i - first];
                if (squared <= list.reach() && entry.point != filter.self && filter.admits(entry.label))
                    list.offer({squared, entry.point});
            }
        }
    }

    Node enclose(int begin, int end) const {
        Node node{entries_[begin].position, entries_[begin].position, begin, end, 0, entries_[begin].label};
        for (int i = begin; i < end; ++i) {
            for (int axis = 0; axis < D; ++axis) {
                node.low[axis] = std::min(node.low[axis], entries_[i].position[axis]);
                node.high[axis] = std::max(node.high[axis], entries_[i].position[axis]);
            }
            if (entries_[i].label != node.label) node.label = mixed_labels;
        }
        return node;
    }

    void build(int begin, int end, const Control& control) {
        const std::size_t self = nodes_.size();
        const Node node = enclose(begin, end);
        nodes_.push_back(node);
        if (end - begin <= leaf_size) return;
        if (end - begin > 4096) control.check();
        int widest = 0;
        for (int axis = 1; axis < D; ++axis) {
            if (node.high[axis] - node.low[axis] > node.high[widest] - node.low[widest]) widest = axis;
        }
        const int middle = begin + (end - begin) / 2;
        std::nth_element(
            entries_.begin() + begin, entries_.begin() + middle, entries_.begin() + end,
            [widest](const Entry& a, const Entry& b) { return a.position[widest] < b.position[widest]; });
        build(begin, middle, control);
        nodes_[self].right = static_cast<int>(nodes_.size());
        build(middle, end, control);
    }

    void measure_grain() {
        std::vector<double> diagonals;
        for (const Node& leaf : nodes_) {
            if (leaf.right != 0) continue;
            double& diagonal = diagonals.emplace_back();
            for (int a = 0; a < D; ++a)
                diagonal += (leaf.high[a] - leaf.low[a]) * (leaf.high[a] - leaf.low[a]);
        }
        if (!diagonals.empty()) squared_grain_ = upper_median(diagonals);
    }

    double squared_grain_ = 0;
    std::vector<int> labels_;
    std::vector<Position<D>> positions_;
    std::vector<Entry> entries_;
    std::array<std::vector<double>, D> columns_;  ///< The entries' positions again, an axis at a time.
    std::vector<Node> nodes_;
};

}  // namespace plml
