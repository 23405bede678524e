#include "core/learn/vote.h"

#include <algorithm>

namespace plml {

std::span<const Neighbour> voters(std::span<const Neighbour> nearest, const TrainingSet& training, int k) {
    std::size_t count = 0;
    while (count < nearest.size() && k > 0) k -= training.counts[nearest[count++].point];
    return nearest.first(count);
}

std::vector<ClassVotes> count_votes(std::span<const Neighbour> nearest, const TrainingSet& training, int k,
                                    Vote rule) {
    std::vector<ClassVotes> tally;
    const double closest = nearest.front().squared_distance;
    for (const Neighbour& voter : voters(nearest, training, k)) {
        const int copies = std::min(k, training.counts[voter.point]);
        k -= copies;
        const bool full_vote = rule == Vote::majority || voter.squared_distance == closest;
        const int label = training.labels()[voter.point];
        auto entry = std::ranges::find(tally, label, &ClassVotes::label);
        if (entry == tally.end()) entry = tally.insert(entry, {label, 0});
        entry->votes += copies * (full_vote ? 1 : closest / voter.squared_distance);
    }
    return tally;
}

int winning_class(std::span<const Neighbour> nearest, const TrainingSet& training, int k, Vote rule) {
    const int first = training.labels()[nearest.front().point];
    if (std::ranges::all_of(nearest,
                            [&](const Neighbour& other) { return training.labels()[other.point] == first; }))
        return first;
    return std::ranges::max(count_votes(nearest, training, k, rule), {}, &ClassVotes::votes).label;
}

}  // namespace plml
