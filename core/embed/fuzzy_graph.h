#pragma once

#include "core/base/control.h"
#include "core/search/neighbours.h"

namespace plml {

struct Link {
    int point;
    float strength;
};

/// For each point, its links. Every link is listed at both of its ends.
using FuzzyGraph = std::vector<std::vector<Link>>;

/// UMAP's graph (McInnes, Healy and Melville 2018). Point i believes in its neighbour j with
///
///     p_ij = exp(−max(0, d_ij − ρ_i) / σ_i)
///
/// where ρ_i is its least distance above 0, and σ_i makes its k beliefs add up to log₂ k. A link has the
/// strength p_ij + p_ji − p_ij p_ji. Distances count only within one point's list, so it does not matter that
/// each point measures with its own metric.
FuzzyGraph fuzzy_graph(const NeighbourTable& neighbours, const Control& control = {});

}  // namespace plml
