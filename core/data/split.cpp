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
    for (auto group = groups.begin(); wanted > 0 && group != groups.end() && std::next(group) != groups.end();
         ++group) {
        for (const int row : group->second) held_out[row] = true;
        wanted -= static_cast<double>(group->second.size());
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
    for (int row = 0; row < data.size(); ++row) {
        const int number = data.row_numbers[row];
        if (number > 0) draws[data.labels[row]].emplace_back(random.for_ticket(number), row);
    }
    for (auto& members : draws) {
        if (members.empty()) continue;
        const Index size = std::ssize(members);
        const Index count = std::min<Index>(std::llround(share * static_cast<double>(size)), size - 1);
        std::ranges::nth_element(members, members.begin() + count);
        for (Index i = 0; i < count; ++i) held_out[members[i].second] = true;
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
