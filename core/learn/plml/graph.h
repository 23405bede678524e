#pragma once

#include "core/search/neighbour_search.h"

#include <vector>

namespace plml {

/// The symmetric similarities S_ij = exp(−‖x_i − x_j‖² / (σ_i σ_j)), by rows, where σ_i is the distance to
/// the last of point i's `k` nearest. The Laplacian is diag(degrees) − S.
struct Graph {
    std::vector<Index> first_edge;  ///< Point i's edges are [first_edge[i], first_edge[i + 1]).
    std::vector<int> partners;
    std::vector<double> similarities;
    std::vector<double> degrees;

    Index edge_count() const { return std::ssize(partners) / 2; }
};

/// Joins two points if either is among the other's `k` nearest. `neighbours` holds at least `k` of each
/// point's own class and `k` of the others, where there are so many.
Graph build_graph(const SearchResult& neighbours, int k, const Control& control = {});

/// The points in an order in which they can be changed one after another, quickly and on any number of
/// threads.
struct SweepOrder {
    /// Points that lie close together in the graph, for one thread and its cache. They come in waves: the
    /// patch lists where each begins among `points`, and then their end. No edge joins two points of one
    /// wave.
    using Patch = std::vector<Index>;

    std::vector<int> points;
    /// No edge joins two patches of one round.
    std::vector<std::vector<Patch>> rounds;
};

SweepOrder sweep_order(const Graph& graph, const Control& control = {});

/// The same graph, in which point i is the old point `order[i]`.
Graph renumbered(const Graph& graph, const std::vector<int>& order, const Control& control = {});

}  // namespace plml
