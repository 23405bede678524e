#pragma once

#include "core/search/neighbour_search.h"

#include <span>
#include <vector>

namespace plml {

/// Each point's targets and impostors. A pair is a point with one of them; a triplet is a point with one of
/// each.
struct Triplets {
    std::vector<int> partners;         ///< For each pair. A point's targets come first, then its impostors.
    std::vector<Index> first_pair{0};  ///< For each point, and one past the last.
    std::vector<int> target_counts;
    /// For each point, and one past the last. A point's triplets are ordered by target, then by impostor.
    std::vector<Index> first_triplet{0};

    Index points() const { return std::ssize(target_counts); }
    Index size() const { return first_triplet.back(); }

    std::span<const int> pairs(Index i) const {
        return std::span(partners).subspan(first_pair[i], first_pair[i + 1] - first_pair[i]);
    }
    std::span<const int> targets(Index i) const { return pairs(i).first(target_counts[i]); }
    std::span<const int> impostors(Index i) const { return pairs(i).subspan(target_counts[i]); }

    /// Calls `visit(triplet, target pair, impostor pair)` for each triplet of point i.
    template <class Visit>
    void for_each(Index i, const Visit& visit) const {
        const Index first_impostor = first_pair[i] + target_counts[i];
        Index triplet = first_triplet[i];
        for (Index target = first_pair[i]; target < first_impostor; ++target) {
            for (Index impostor = first_impostor; impostor < first_pair[i + 1]; ++impostor)
                visit(triplet++, target, impostor);
        }
    }
};

/// Takes up to `k1` targets and `k2` impostors for each point, and keeps the impostors of `earlier` too.
Triplets choose_triplets(const SearchResult& neighbours, int k1, int k2, const Control& control = {},
                         const Triplets* earlier = nullptr);

/// The same triplets, where the point `order[i]` has become point i.
Triplets renumbered(const Triplets& triplets, const std::vector<int>& order, const Control& control);

/// A value for each triplet of `to`: the one that it has in `from`, or 0 if it is new. Both are of the same
/// points.
Vector carried_over(const Vector& values, const Triplets& from, const Triplets& to);

/// s²: the median of the pairs' non-zero squared lengths, or 1 if there is none.
double typical_squared_length(const Matrix& points, const Triplets& triplets, const Control& control = {});

}  // namespace plml
