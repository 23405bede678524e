#include "core/search/neighbour_search.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/data/dataset.h"

#include <algorithm>
#include <stdexcept>

namespace plml {
namespace {

/// Far enough to be beyond any point, and near enough that no metric makes its distance overflow.
constexpr double farthest_query = 1e45;

/// Nothing bounds an arbitrary metric, so every candidate is measured.
class OwnMetricSearch final : public NeighbourSearch {
public:
    OwnMetricSearch(std::shared_ptr<const LabelledPoints> source, const NeighbourSearch& plain)
        : source_(std::move(source)), plain_(plain) {}

    std::unique_ptr<NeighbourSearch> under(const Matrix& /*basis*/,
                                           const Control& /*control*/) const override {
        throw std::logic_error("The queries bring their own metrics.");
    }
    Index block_size() const override { return 32; }

private:
    std::vector<Rows> candidates_for(const SearchRequest& request, Index begin, Index end,
                                     const Control& control) const {
        if (source_->points.rows() <= most_points_of_own_metrics) {
            Rows all = index_range(source_->points.rows());
            if (request.only_class)
                std::erase_if(all, [&](int point) { return source_->labels[point] != request.only_class; });
            return std::vector(end - begin, all);
        }
        const NeighbourTable plain = plain_
                                         .search({.queries = request.queries.middleRows(begin, end - begin),
                                                  .count = request.count + (request.only_class ? 15 : 100),
                                                  .only_class = request.only_class},
                                                 control.silent())
                                         .nearest;
        std::vector<Rows> candidates(plain.size());
        for (Index i = 0; i < plain.size(); ++i) {
            for (const Neighbour& other : plain.of(i)) candidates[i].push_back(other.point);
        }
        return candidates;
    }

    void search_block(const SearchRequest& request, Index begin, Index end, SearchResult& result,
                      const Control& control) const override {
        constexpr Index rows_in_cache = 240;
        const Index d = request.queries.cols();
        for (Index i = begin; const Rows& candidates : candidates_for(request, begin, end, control)) {
            control.check();
            const Matrix metric = Matrix::Map(row_data(*request.weights, i), d, d);
            NearestList list = result.nearest.list(i);
            for (Index first = 0; first < std::ssize(candidates); first += rows_in_cache) {
                Matrix differences(std::min(rows_in_cache, std::ssize(candidates) - first), d);
                for (Index j = 0; j < differences.rows(); ++j)
                    differences.row(j) = source_->points.row(candidates[first + j]) - request.queries.row(i);
                const Matrix mapped = product(differences, metric);
                for (Index j = 0; j < mapped.rows(); ++j)
                    list.offer({std::max(0.0, mapped.row(j).dot(differences.row(j))), candidates[first + j]});
            }
            ++i;
        }
    }

    std::shared_ptr<const LabelledPoints> source_;
    const NeighbourSearch& plain_;
};

}  // namespace

Matrix within_reach(const Matrix& queries) {
    return queries.array().isNaN().select(0, queries.cwiseMin(farthest_query).cwiseMax(-farthest_query));
}

SearchResult NeighbourSearch::search(const SearchRequest& request, const Control& control) const {
    const bool in_reach = (request.queries.array().abs() <= farthest_query).all();
    const Matrix moved = in_reach ? Matrix() : within_reach(request.queries);
    const SearchRequest tame{
        in_reach ? request.queries : moved, request.weights,   request.count, request.same_class,
        request.queries_are_points,         request.only_class};
    const Index queries = request.queries.rows();
    SearchResult result{{queries, request.count, control}, {queries, request.same_class, control}};
    parallel_blocks(queries, block_size(), control, "Finding neighbours",
                    [&](Index begin, Index end) { search_block(tame, begin, end, result, control); });
    return result;
}

std::unique_ptr<NeighbourSearch> make_search(const std::shared_ptr<const LabelledPoints>& points,
                                             const Control& control) {
    const Index dimensions = points->points.cols();
    // Beyond three dimensions a tree beats the scan only on many points.
    const bool tree_pays =
        dimensions <= 3 || (dimensions <= most_tree_dimensions && points->points.rows() > 20'000);
    return tree_pays ? make_tree_search(*points, control) : make_scan_search(points, control);
}

std::unique_ptr<NeighbourSearch> make_own_metric_search(const std::shared_ptr<const LabelledPoints>& points,
                                                        const NeighbourSearch& plain,
                                                        const Control& control) {
    const Index d = points->points.cols();
    // A tree mixes each query's metric before it searches, and any matrix is a mix of those with a single 1.
    if (d <= 3) return plain.under(Matrix::Identity(d * d, d * d), control);
    return std::make_unique<OwnMetricSearch>(points, plain);
}

}  // namespace plml
