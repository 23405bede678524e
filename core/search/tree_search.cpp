#include "core/search/kd_tree.h"
#include "core/search/neighbour_search.h"

namespace plml {
namespace {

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

// Pixels and lattice samples come in runs. Four that lie close together walk the tree as one packet, each in
// a lane of its own, which spares most of the branches. Every lane rounds as its own distance would.

constexpr int packet_size = simd::double_lanes;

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

template <int D>
class TreeSearch final : public NeighbourSearch {
public:
    TreeSearch(std::shared_ptr<const KdTree<D>> tree, Index dimensions, Matrix basis = {})
        : tree_(std::move(tree)), dimensions_(dimensions), basis_(std::move(basis)) {}

    std::unique_ptr<NeighbourSearch> under(const Matrix& basis, const Control& /*control*/) const override {
        Matrix padded = Matrix::Zero(basis.rows(), simd::padded(D * D));
        for (Index a = 0; a < dimensions_; ++a)
            padded.middleCols(a * D, dimensions_) = basis.middleCols(a * dimensions_, dimensions_);
        return std::make_unique<TreeSearch>(tree_, dimensions_, std::move(padded));
    }

    Index block_size() const override { return 256; }

private:
    void search_block(const SearchRequest& request, Index begin, Index end, SearchResult& result,
                      const Control& /*control*/) const override {
        search_queries(request, begin, end, result);
    }

    PLML_UNFUSED_KERNEL void search_queries(const SearchRequest& request, Index begin, Index end,
                                            SearchResult& result) const {
        const auto query = [&](Index i) { return KdTree<D>::padded(request.queries, i); };
        if (basis_.rows() == 0) {
            search_with<EuclideanPacket<D>>([&](Index i) { return EuclideanDistance<D>{query(i)}; }, request,
                                            begin, end, result);
        } else {
            search_with<MetricPacket<D>>(
                [&](Index i) { return MahalanobisDistance<D>(query(i), mix(row_data(*request.weights, i))); },
                request, begin, end, result);
        }
    }

    template <class Packet, class MakeDistance>
    void search_with(const MakeDistance& distance_of, const SearchRequest& request, Index begin, Index end,
                     SearchResult& result) const {
        if (request.queries_are_points) {
            // In the tree's order, so that each search finds the memory of the last one still in the cache.
            for (const auto& entry : tree_->entries().subspan(begin, end - begin))
                search_one(distance_of(entry.point), request, entry.point, {}, result);
            return;
        }
        for (Index i = begin; i < end;) {
            // Pixels come in runs, so the last query's neighbours bound this one's tightly.
            std::span<const Neighbour> known;
            if (i > begin) known = result.nearest.of(i - 1);
            if (std::ssize(known) < request.count) known = {};
            const int run = known.empty() || request.only_class || request.count > NearestLists::longest
                                ? 1
                                : run_length(request.queries, i, end);
            if (run == 1) {
                search_one(distance_of(i), request, i, known, result);
            } else {
                Packet packet{};
                for (int lane = 0; lane < packet_size; ++lane)
                    packet.set(lane, distance_of(i + std::min(lane, run - 1)));
                const NearestLists lists = search_packet(*tree_, packet, known);
                for (int lane = 0; lane < run; ++lane) lists.copy_to(lane, result.nearest.places(i + lane));
            }
            i += run;
        }
    }

    /// How many queries from `first` on lie close enough to share a packet.
    int run_length(const Matrix& queries, Index first, Index end) const {
        const EuclideanDistance<D> from_first{KdTree<D>::padded(queries, first)};
        int run = 1;
        for (; run < packet_size && first + run < end; ++run) {
            const Position<D> next = KdTree<D>::padded(queries, first + run);
            double distance = 0;
            from_first.measure([&](int a) { return next[a]; }, distance);
            if (distance > tree_->squared_grain()) break;
        }
        return run;
    }

    template <class Distance>
    void search_one(const Distance& from_query, const SearchRequest& request, Index i,
                    std::span<const Neighbour> known, SearchResult& result) const {
        if (!known.empty()) {
            double reach = 0;
            for (const Neighbour& old : known) {
                double distance = 0;
                from_query.measure([&](int a) { return tree_->position_of(old.point)[a]; }, distance);
                reach = std::max(reach, distance);
            }
            result.nearest.list(i).limit_to(reach);
        }
        PointFilter filter{request.queries_are_points ? i : -1, request.only_class};
        if (request.same_class > 0) {
            filter.label = tree_->label_of(i);
            tree_->search(from_query, filter, result.same_class.list(i));
            filter.inverted = true;
        }
        tree_->search(from_query, filter, result.nearest.list(i));
    }

    SmallMatrix<D> mix(const double* weights) const {
        constexpr int vectors = simd::padded(D * D) / simd::double_lanes;
        simd::Several<vectors> sum{};
        for (Index l = 0; l < basis_.rows(); ++l) {
            for (int v = 0; v < vectors; ++v)
                sum[v] += weights[l] * simd::at(row_data(basis_, l) + v * simd::double_lanes);
        }
        SmallMatrix<D> metric;
        for (int entry = 0; entry < D * D; ++entry)
            metric[entry / D][entry % D] = sum[entry / simd::double_lanes][entry % simd::double_lanes];
        return metric;
    }

    std::shared_ptr<const KdTree<D>> tree_;
    Index dimensions_;
    Matrix basis_;  ///< A D × D matrix in each row, padded to whole vectors.
};

template <int D>
std::unique_ptr<NeighbourSearch> tree_search_in(const LabelledPoints& points, const Control& control) {
    return std::make_unique<TreeSearch<D>>(std::make_shared<KdTree<D>>(points, control),
                                           points.points.cols());
}

}  // namespace

std::unique_ptr<NeighbourSearch> make_tree_search(const LabelledPoints& points, const Control& control) {
    if (points.points.cols() <= 2) return tree_search_in<2>(points, control);
    if (points.points.cols() == 3) return tree_search_in<3>(points, control);
    return tree_search_in<most_tree_dimensions>(points, control);
}

}  // namespace plml
