#pragma once

#include "core/base/control.h"
#include "core/search/neighbours.h"

#include <memory>
#include <optional>

namespace plml {

struct LabelledPoints {
    Matrix points;
    std::vector<int> labels;
};

struct SearchRequest {
    const Matrix& queries;
    /// For each query, how much of each basis metric it measures with. Only for a search from `under`.
    const Matrix* weights = nullptr;
    /// How many neighbours to find: among all points, or among the other classes if `same_class` is set.
    int count = 1;
    /// How many to find in the query's own class. Needs `queries_are_points`.
    int same_class = 0;
    /// The queries are all the points, in their order, and none is a neighbour of itself.
    bool queries_are_points = false;
    /// If set, only points of this class are found. Not together with `same_class`.
    std::optional<int> only_class;
};

struct SearchResult {
    NeighbourTable nearest;
    NeighbourTable same_class;
};

/// Exact nearest neighbours among fixed points. Safe to share between threads.
class NeighbourSearch {
public:
    NeighbourSearch() = default;
    NeighbourSearch(const NeighbourSearch&) = delete;
    NeighbourSearch& operator=(const NeighbourSearch&) = delete;
    virtual ~NeighbourSearch() = default;

    /// The queries are first brought `within_reach`.
    SearchResult search(const SearchRequest& request, const Control& control = {}) const;

    /// A search of the same points in which each query mixes its own metric from `basis`, whose rows are
    /// positive definite d × d matrices.
    virtual std::unique_ptr<NeighbourSearch> under(const Matrix& basis, const Control& control) const = 0;

    /// How many queries are best answered together.
    virtual Index block_size() const = 0;

private:
    virtual void search_block(const SearchRequest& request, Index begin, Index end, SearchResult& result,
                              const Control& control) const = 0;
};

/// Moves queries that are not finite, or absurdly far away, to where their distances are numbers.
Matrix within_reach(const Matrix& queries);

/// A Euclidean search: a tree in few dimensions, and a scan in many.
std::unique_ptr<NeighbourSearch> make_search(const std::shared_ptr<const LabelledPoints>& points,
                                             const Control& control = {});

}  // namespace plml
