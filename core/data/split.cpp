#include "core/data/split.h"

#include "core/data/random.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace plml {

namespace {

HeldOut holdout_of_groups(const Dataset& data, double share, const Random& random) {
    std::map<double, Rows> groups;
    for (int row = 0; row < data.size(); ++row) {
        const int group = data.groups[row];
        if (data.row_numbers[row] > 0)
            groups[random.for_ticket(group == no_group ? -data.row_numbers[row] : group)].push_back(row);
    }
    HeldOut held_out(data.size());
    double wanted = share * static_cast<double>(data.size());
    std::vector<int> left = data.class_sizes();
    for (const auto& [luck, rows] : groups) {
        if (wanted <= 0) break;
        for (const int row : rows) --left[data.labels[row]];
        const bool empties_a_class =
            std::ranges::any_of(rows, [&](int row) { return left[data.labels[row]] == 0; });
        for (const int row : rows) {
            held_out[row] = !empties_a_class;
            left[data.labels[row]] += empties_a_class;
            wanted -= !empties_a_class;
        }
    }
    return held_out;
}

}  // namespace

HeldOut stratified_holdout(const Dataset& data, double share, std::uint64_t seed) {
    HeldOut held_out(data.size());
    if (share <= 0) return held_out;
    const Random random(seed, Stream::split);
    if (!data.groups.empty()) return holdout_of_groups(data, share, random);
    std::vector<std::vector<std::pair<double, int>>> draws(data.schema.classes.size());
    const std::vector<int> first = first_identical_rows(data.values, data.all_rows());
    for (int row = 0; row < data.size(); ++row) {
        if (data.row_numbers[row] > 0)
            draws[data.labels[row]].emplace_back(random.for_ticket(data.row_numbers[first[row]]), row);
    }
    for (auto& members : draws) {
        std::ranges::sort(members);
        const Index count = std::llround(share * static_cast<double>(members.size()));
        for (Index i = 0; i < std::ssize(members) && members[i].first != members.back().first; ++i) {
            if (i >= count && (i == 0 || members[i].first != members[i - 1].first)) break;
            held_out[members[i].second] = true;
        }
    }
    return held_out;
}

Rows rows_where(const HeldOut& held_out, bool side) {
    Rows rows;
    for (int row = 0; row < std::ssize(held_out); ++row) {
        if (held_out[row] == side) rows.push_back(row);
    }
    return rows;
}

}  // namespace plml
