#include "core/search/tree_search.h"

#include "core/search/packet_search.h"

#include <cmath>

namespace plml {
namespace {

struct AnyClass {
    Index self;
    static bool may_hold(int /*node_label*/) { return true; }
    bool accepts(int point, int /*label*/) const { return point != self; }
};

struct OwnClass {
    Index self;
    int own;
    bool may_hold(int node_label) const { return node_label == own || node_label < 0; }
    bool accepts(int point, int label) const { return label == own && point != self; }
};

struct OtherClasses {
    int own;
    bool may_hold(int node_label) const { return node_label != own; }
    bool accepts(int /*point*/, int label) const { return label != own; }
};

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
        if (request.only_class) {
            tree_->search(from_query, OwnClass{request.queries_are_points ? i : -1, *request.only_class},
                          result.nearest.list(i));
            return;
        }
        if (request.same_class == 0) {
            tree_->search(from_query, AnyClass{request.queries_are_points ? i : -1}, result.nearest.list(i));
            return;
        }
        tree_->search(from_query, OwnClass{i, tree_->label_of(i)}, result.same_class.list(i));
        tree_->search(from_query, OtherClasses{tree_->label_of(i)}, result.nearest.list(i));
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
