#include "core/search/neighbour_search.h"

#include "core/base/parallel.h"
#include "core/search/scan_search.h"
#include "core/search/tree_search.h"

namespace plml {

SearchResult NeighbourSearch::search(const SearchRequest& request, const Control& control) const {
    const Index queries = request.queries.rows();
    SearchResult result{{queries, request.count}, {queries, request.same_class}};
    parallel_blocks(queries, block_size(), control, "Finding neighbours",
                    [&](Index begin, Index end) { search_block(request, begin, end, result, control); });
    return result;
}

std::unique_ptr<NeighbourSearch> make_search(const std::shared_ptr<const LabelledPoints>& points,
                                             const Control& control) {
    const Index dimensions = points->points.cols();
    // Beyond three dimensions a tree beats the scan only on many points.
    const bool tree_pays =
        dimensions <= 3 || (dimensions <= most_tree_dimensions && points->points.rows() > 20'000);
    return tree_pays ? make_tree_search(*points, control) : make_scan_search(points);
}

}  // namespace plml
