#pragma once

#include "core/learn/plml/graph.h"

namespace plml {

/// The points in an order that is quick to sweep: neighbours lie close in memory, and so mostly with the same
/// core, and points with as many edges follow each other, so that the loop over edges is predictable.
std::vector<int> cache_friendly_order(const Graph& graph, const Control& control = {});

/// The same graph, in which point i is the old point `order[i]`.
Graph renumbered(const Graph& graph, const std::vector<int>& order, const Control& control = {});

}  // namespace plml
