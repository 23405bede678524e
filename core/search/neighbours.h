#pragma once

#include "core/base/control.h"
#include "core/base/matrix.h"

#include <limits>
#include <span>
#include <vector>

namespace plml {

struct Neighbour {
    double squared_distance = std::numeric_limits<double>::infinity();
    int point = std::numeric_limits<int>::max();
    /// How many of the rows that the point stands for have no say, being the query itself.
    int rows_left_out = 0;

    bool found() const { return point != std::numeric_limits<int>::max(); }
    /// Equal distances go to the earlier point.
    bool operator<(const Neighbour& other) const {
        return squared_distance < other.squared_distance ||
               (squared_distance == other.squared_distance && point < other.point);
    }
    bool operator==(const Neighbour&) const = default;
};

/// Keeps the nearest of the neighbours offered to it, in order, in slots that it does not own.
class NearestList {
public:
    NearestList() = default;
    explicit NearestList(std::span<Neighbour> places) : places_(places) {}

    /// For an empty list, when enough points are known to lie within `reach` to fill it.
    void limit_to(double reach) {
        for (Neighbour& place : places_) place.squared_distance = reach;
    }
    bool operator==(const NearestList& other) const { return places_.data() == other.places_.data(); }

    /// Nothing farther than this can enter.
    double reach() const { return places_.back().squared_distance; }

    void offer(const Neighbour& candidate) {
        std::size_t place = places_.size() - 1;
        if (!(candidate < places_[place])) return;
        for (; place > 0 && candidate < places_[place - 1]; --place) places_[place] = places_[place - 1];
        places_[place] = candidate;
    }

private:
    std::span<Neighbour> places_;
};

/// Up to `width` neighbours for each query, nearest first.
class NeighbourTable {
public:
    NeighbourTable() = default;
    NeighbourTable(Index queries, Index width, const Control& control = {})
        : queries_(queries), width_(width), entries_(default_values<Neighbour>(queries * width, control)) {}

    Index size() const { return queries_; }
    Index width() const { return width_; }

    /// The first `most` neighbours of a query, or as many as there are.
    std::span<const Neighbour> of(Index query, Index most = std::numeric_limits<Index>::max()) const {
        auto row = std::span(entries_).subspan(query * width_, std::min(most, width_));
        while (!row.empty() && !row.back().found()) row = row.first(row.size() - 1);
        return row;
    }

    std::span<Neighbour> places(Index query) { return std::span(entries_).subspan(query * width_, width_); }
    NearestList list(Index query) { return NearestList(places(query)); }

private:
    Index queries_ = 0;
    Index width_ = 0;
    std::vector<Neighbour> entries_;
};

}  // namespace plml
