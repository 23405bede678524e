#include "core/learn/vote.h"

#include <algorithm>

namespace plml {
namespace {

/// Scaling leaves numbers that should be equal apart in their last digits.
bool is_below(double a, double b) {
    return a < b * (1 - 1e-9);
}

}  // namespace

NeighbourTable find_voters(const TrainingSet& training, int k,
                           const std::function<NeighbourTable(int count)>& search) {
    // So many tied points stand for the rest well enough.
    const Index most = std::min<Index>(training.size(), k + 1000);
    for (int count = k + 1;; count *= 3) {
        NeighbourTable nearest = search(count);
        bool complete = true;
        for (Index i = 0; i < nearest.size() && complete; ++i)
            complete = std::ssize(voters(nearest.of(i), training, k)) < count;
        if (complete || count >= most) return nearest;
    }
}

std::span<const Neighbour> voters(std::span<const Neighbour> nearest, const TrainingSet& training, int k) {
    std::size_t count = 0;
    while (count < nearest.size() && k > 0) k -= training.counts[nearest[count++].point];
    const double farthest = nearest[count - 1].squared_distance;
    while (count < nearest.size() && !is_below(farthest, nearest[count].squared_distance)) ++count;
    return nearest.first(count);
}

std::vector<ClassVotes> count_votes(std::span<const Neighbour> nearest, const TrainingSet& training, int k,
                                    Vote rule) {
    const std::span<const Neighbour> voting = voters(nearest, training, k);
    const auto is_tied = [&](const Neighbour& voter) {
        return !is_below(voter.squared_distance, voting.back().squared_distance);
    };
    double open = k;
    double tied = 0;
    for (const Neighbour& voter : voting) {
        const int rows = training.counts[voter.point];
        is_tied(voter) ? tied += rows : open -= rows;
    }
    std::vector<ClassVotes> tally;
    const double closest = nearest.front().squared_distance;
    for (const Neighbour& voter : voting) {
        double votes =
            training.counts[voter.point] * (is_tied(voter) ? std::clamp(open / tied, 0.0, 1.0) : 1);
        if (rule == Vote::distance && voter.squared_distance != closest)
            votes *= closest / voter.squared_distance;
        const int label = training.labels()[voter.point];
        auto entry = std::ranges::find(tally, label, &ClassVotes::label);
        if (entry == tally.end()) entry = tally.insert(entry, {label, 0, voter.squared_distance});
        entry->votes += votes;
    }
    return tally;
}

int winning_class(std::span<const Neighbour> nearest, const TrainingSet& training, int k, Vote rule) {
    const int first = training.labels()[nearest.front().point];
    if (std::ranges::all_of(voters(nearest, training, k),
                            [&](const Neighbour& other) { return training.labels()[other.point] == first; }))
        return first;
    const auto loses_to = [](const ClassVotes& a, const ClassVotes& b) {
        if (is_below(a.votes, b.votes) || is_below(b.votes, a.votes)) return a.votes < b.votes;
        if (is_below(a.least_squared_distance, b.least_squared_distance)) return false;
        return is_below(b.least_squared_distance, a.least_squared_distance) || a.label > b.label;
    };
    return std::ranges::max(count_votes(nearest, training, k, rule), loses_to).label;
}

}  // namespace plml
