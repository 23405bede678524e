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

/// How many neighbours each of so many points is linked to. A large set is dense enough to need no far links.
int linked_neighbours(Index points);

/// UMAP's graph (McInnes, Healy and Melville 2018). Point i believes in its neighbour j with
///
///     p_ij = exp(−max(0, d_ij − ρ_i) / σ_i)
///
/// where ρ_i is its least distance above 0, and σ_i makes its k beliefs add up to log₂ k. A link has the
/// strength p_ij + p_ji − p_ij p_ji. Distances count only within one point's list, so it does not matter that
/// each point measures with its own metric.
///
/// That holds for the nearest 15. The rest of `count` get faint links, without which each combination of
/// categories would be an island of its own.
FuzzyGraph fuzzy_graph(const NeighbourTable& neighbours, int count, const Control& control = {});

}  // namespace plml
