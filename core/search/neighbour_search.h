#pragma once

#include "core/base/control.h"
#include "core/base/matrix.h"

#include <limits>
#include <memory>
#include <optional>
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

struct LabelledPoints {
    Matrix points;
    std::vector<int> labels;
};

struct SearchRequest {
    const Matrix& queries;
    /// For each query, how much of each basis metric it measures with. Only for a search from `under`.
    const Matrix* weights = nullptr;
    /// How many neighbours to find: among all points, or among the other classes if `same_class` is set.
    int count = 1;
    /// How many to find in the query's own class. Needs `queries_are_points`.
    int same_class = 0;
    /// The queries are all the points, in their order, and none is a neighbour of itself.
    bool queries_are_points = false;
    /// If set, only points of this class are found. Not together with `same_class`.
    std::optional<int> only_class;
};

struct SearchResult {
    NeighbourTable nearest;
    NeighbourTable same_class;
};

/// Exact nearest neighbours among fixed points. Safe to share between threads.
class NeighbourSearch {
public:
    NeighbourSearch() = default;
    NeighbourSearch(const NeighbourSearch&) = delete;
    NeighbourSearch& operator=(const NeighbourSearch&) = delete;
    virtual ~NeighbourSearch() = default;

    /// The queries are first brought `within_reach`.
    SearchResult search(const SearchRequest& request, const Control& control = {}) const;

    /// Each query's `count` nearest of any class, under Euclidean distance. It reports no progress.
    NeighbourTable nearest(const Matrix& queries, int count, const Control& control = {}) const {
        return search({.queries = queries, .count = count}, control.silent()).nearest;
    }

    /// A search of the same points in which each query mixes its own metric from `basis`, whose rows are
    /// positive definite d × d matrices.
    virtual std::unique_ptr<NeighbourSearch> under(const Matrix& basis, const Control& control) const = 0;

    /// How many queries are best answered together.
    virtual Index block_size() const = 0;

private:
    virtual void search_block(const SearchRequest& request, Index begin, Index end, SearchResult& result,
                              const Control& control) const = 0;
};

/// Moves queries that are not finite, or absurdly far away, to where their distances are numbers.
Matrix within_reach(const Matrix& queries);

/// A Euclidean search: a tree in few dimensions, and a scan in many.
std::unique_ptr<NeighbourSearch> make_search(const std::shared_ptr<const LabelledPoints>& points,
                                             const Control& control = {});

/// A metric that is worked out for one query looks at no more points than this.
inline constexpr Index most_points_of_own_metrics = 1500;

/// A search in which a request's `weights` are the queries' own d × d metrics, each as a row. `plain` is the
/// Euclidean search of the same points. It takes neither `same_class` nor `queries_are_points`. Among more
/// than `most_points_of_own_metrics` in over three dimensions, it measures only those that `plain` finds
/// nearest, and must not outlive it.
std::unique_ptr<NeighbourSearch> make_own_metric_search(const std::shared_ptr<const LabelledPoints>& points,
                                                        const NeighbourSearch& plain, const Control& control);

inline constexpr Index most_tree_dimensions = 6;

std::unique_ptr<NeighbourSearch> make_tree_search(const LabelledPoints& points, const Control& control = {});

/// For many dimensions. Dot products in single precision give lower bounds of the distances, first to whole
/// balls of points and then to the points of the balls that are near. Only points that these cannot rule out
/// are measured in double precision. The result is exact.
std::unique_ptr<NeighbourSearch> make_scan_search(const std::shared_ptr<const LabelledPoints>& points,
                                                  const Control& control = {});

}  // namespace plml
