#pragma once

#include "core/search/neighbour_search.h"
#include "core/search/screen_kernel.h"

namespace plml {

/// Points cut into small clusters of one class each, so that a search can pass over a whole cluster that lies
/// far away.
struct Balls {
    struct Class {
        int label;
        Index first_ball;
        Index last_ball;
    };

    /// Sixteen to a panel, with -1 in the places that are left at the end of a class.
    std::vector<int> points;
    std::vector<Index> first_panel{0};  ///< For each ball, and one past the last.
    std::vector<Class> classes;

    Index size() const { return std::ssize(first_panel) - 1; }
    std::span<const int> members(Index ball) const {
        auto places = std::span(points).subspan(first_panel[ball] * panel_points,
                                                (first_panel[ball + 1] - first_panel[ball]) * panel_points);
        while (places.back() < 0) places = places.first(places.size() - 1);
        return places;
    }
};

Balls cut_into_balls(const LabelledPoints& source, const Control& control);

}  // namespace plml
