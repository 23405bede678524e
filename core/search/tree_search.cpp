#include "core/search/tree_search.h"

#include "core/search/kd_tree.h"

#include <cmath>

namespace plml {
namespace {

template <int D>
using Position = std::array<double, D>;
template <int D>
using SmallMatrix = std::array<Position<D>, D>;

template <int D>
struct EuclideanRuler {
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
class MetricRuler {
public:
    MetricRuler(const Position<D>& query, SmallMatrix<D> metric) : query_(query) {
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
    using BySteps = std::array<double, simd::padded(D)>;

    Position<D> query_;
    std::array<BySteps, D> forms_{};
    BySteps scales_{};
};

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
    TreeSearch(std::shared_ptr<const KdTree<D>> tree, Index dimensions,
               std::vector<SmallMatrix<D>> basis = {})
        : tree_(std::move(tree)), dimensions_(dimensions), basis_(std::move(basis)) {}

    std::unique_ptr<NeighbourSearch> under(const Matrix& basis, const Control& /*control*/) const override {
        std::vector<SmallMatrix<D>> padded(basis.rows());
        for (Index l = 0; l < basis.rows(); ++l) {
            for (Index entry = 0; entry < basis.cols(); ++entry) {
                padded[l][entry / dimensions_][entry % dimensions_] = basis(l, entry);
            }
        }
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
        for (Index i = begin; i < end; ++i) {
            const Position<D> query = KdTree<D>::padded(request.queries, i);
            if (basis_.empty()) {
                search_one(EuclideanRuler<D>{query}, request, i, i > begin, result);
            } else {
                search_one(MetricRuler<D>(query, mix(row_data(*request.weights, i))), request, i, i > begin,
                           result);
            }
        }
    }

    template <class Ruler>
    void search_one(const Ruler& ruler, const SearchRequest& request, Index i, bool follows_another,
                    SearchResult& result) const {
        if (follows_another && !request.queries_are_points &&
            std::ssize(result.nearest.of(i - 1)) == request.count) {
            // Pixels come in runs, so the last query's neighbours bound this one's tightly.
            double reach = 0;
            for (const Neighbour& old : result.nearest.of(i - 1)) {
                double distance = 0;
                ruler.measure([&](int a) { return tree_->position_of(old.point)[a]; }, distance);
                reach = std::max(reach, distance);
            }
            result.nearest.list(i).limit_to(reach);
        }
        if (request.same_class == 0) {
            tree_->search(ruler, AnyClass{request.queries_are_points ? i : -1}, result.nearest.list(i));
            return;
        }
        tree_->search(ruler, OwnClass{i, tree_->label_of(i)}, result.same_class.list(i));
        tree_->search(ruler, OtherClasses{tree_->label_of(i)}, result.nearest.list(i));
    }

    SmallMatrix<D> mix(const double* weights) const {
        SmallMatrix<D> metric{};
        for (const SmallMatrix<D>& basis : basis_) {
            const double weight = *weights++;
            for (int a = 0; a < D; ++a) {
                for (int b = 0; b < D; ++b) metric[a][b] += weight * basis[a][b];
            }
        }
        return metric;
    }

    std::shared_ptr<const KdTree<D>> tree_;
    Index dimensions_;
    std::vector<SmallMatrix<D>> basis_;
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
