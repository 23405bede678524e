#include "core/search/neighbour_search.h"

#include "core/base/parallel.h"
#include "core/search/scan_search.h"
#include "core/search/tree_search.h"

namespace plml {

namespace {

/// Far enough to be beyond any point, and near enough that no metric makes its distance overflow.
constexpr double farthest_query = 1e45;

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

}  // namespace plml
