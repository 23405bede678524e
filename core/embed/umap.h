#pragma once

#include "core/base/control.h"
#include "core/search/neighbour_search.h"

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

/// The rate of each step falls evenly from `first_rate` to 0.
struct UmapSchedule {
    int epochs = 200;
    float first_rate = 1;
};

/// For going on from a finished layout, when the graph has changed a little. A higher rate makes
/// the points of a small table tremble.
inline constexpr UmapSchedule gentle_schedule{.epochs = 40, .first_rate = 0.05F};

/// Called after each epoch, with a way to get the places as they stand.
using UmapObserver = std::function<void(const std::function<Matrix()>& places)>;

/// Where a layout starts: the points' first two or three principal components, in a box of side 10.
Matrix starting_places(const Matrix& points, int axes, const Control& control = {});

/// UMAP's descent. In each epoch a point is pulled along its links, twice for each unit of their strength,
/// and pushed five times for each unit from random points. It sees the others where the last epoch left them,
/// so the result does not depend on the number of threads.
Matrix umap_places(const FuzzyGraph& graph, const Matrix& start, UmapSchedule schedule, int seed,
                   const Control& control = {}, const UmapObserver& observer = {});

}  // namespace plml
