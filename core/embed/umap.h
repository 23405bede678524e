#pragma once

#include "core/embed/fuzzy_graph.h"

namespace plml {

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
