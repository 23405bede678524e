#pragma once

#include "core/search/neighbour_search.h"

#include <functional>

namespace plml {

/// Points laid out for `screen_panels`: in single precision, sorted by class, sixteen to a panel.
struct Panels {
    /// Consecutive panels of one class, few enough to stay in the cache.
    struct Run {
        Index first;
        Index last;
        int label;
    };

    Index terms = 0;
    std::vector<float> values;
    std::vector<int> points;  ///< The point in each place of each panel, or -1.
    std::vector<Run> runs;
};

/// Gives `terms` values for each of the chosen points.
using TermMaker = std::function<Matrix(std::span<const int> points)>;

Panels pack_panels(const std::vector<int>& labels, Index terms, const TermMaker& make_terms,
                   const Control& control);

}  // namespace plml
