#pragma once

#include "core/search/kd_tree.h"

namespace plml {

template <int D>
using Position = std::array<double, D>;
template <int D>
using SmallMatrix = std::array<Position<D>, D>;

template <int D>
struct EuclideanDistance {
    Position<D> query;

    /// Adds to `sum`, which is one number or a vector of them, like what `coordinate(axis)` gives.
    template <class Coordinate, class Value>
    void measure(const Coordinate& coordinate, Value& sum) const {
        for (int a = 0; a < D; ++a) sum += (coordinate(a) - query[a]) * (coordinate(a) - query[a]);
    }

    double bound(const typename KdTree<D>::Node& node) const {
        double sum = 0;
        measure([&](int a) { return std::min(std::max(query[a], node.low[a]), node.high[a]); }, sum);
        return sum;
    }
};

/// Writes the metric as a sum of D weighted squares of linear forms. A box bounds each form on its own.
template <int D>
class MahalanobisDistance {
public:
    MahalanobisDistance(const Position<D>& query, SmallMatrix<D> metric) : query_(query) {
        for (int step = 0; step < D; ++step) {
            int pivot = 0;
            for (int a = 1; a < D; ++a) pivot = metric[a][a] > metric[pivot][pivot] ? a : pivot;
            const Position<D> row = metric[pivot];
            scales_[step] = std::max(row[pivot], 0.0);
            const double inverse = row[pivot] > 0 ? 1 / row[pivot] : 0;
            for (int a = 0; a < D; ++a) {
                forms_[a][step] = row[a] * inverse;
                for (int b = 0; b < D; ++b) metric[a][b] -= forms_[a][step] * row[b];
            }
        }
    }

    template <class Coordinate, class Value>
    void measure(const Coordinate& coordinate, Value& sum) const {
        for (int step = 0; step < D; ++step) {
            Value form{};
            for (int a = 0; a < D; ++a) form += forms_[a][step] * (coordinate(a) - query_[a]);
            sum += scales_[step] * (form * form);
        }
    }

    /// Rounds in the same order as `measure`, so it never exceeds the distance of a point in the box.
    double bound(const typename KdTree<D>::Node& node) const {
        double sum = 0;
        for (int first = 0; first < D; first += simd::double_lanes) {
            simd::Doubles least{};
            simd::Doubles most{};
            for (int a = 0; a < D; ++a) {
                const simd::Doubles at_low = simd::at(&forms_[a][first]) * (node.low[a] - query_[a]);
                const simd::Doubles at_high = simd::at(&forms_[a][first]) * (node.high[a] - query_[a]);
                least += at_low < at_high ? at_low : at_high;
                most += at_low < at_high ? at_high : at_low;
            }
            simd::Doubles gap = least > -most ? least : -most;
            gap = gap > 0 ? gap : simd::Doubles{};
            const simd::Doubles terms = simd::at(&scales_[first]) * (gap * gap);
            for (int step = first; step < std::min<int>(D, first + simd::double_lanes); ++step)
                sum += terms[step - first];
        }
        return sum;
    }

private:
    template <int>
    friend class MetricPacket;
    using BySteps = std::array<double, simd::padded(D)>;

    Position<D> query_;
    std::array<BySteps, D> forms_{};
    BySteps scales_{};
};

}  // namespace plml
