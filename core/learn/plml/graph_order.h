#pragma once

#include "core/learn/plml/graph.h"

namespace plml {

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
