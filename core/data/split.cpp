#include "core/data/split.h"

#include "core/data/random.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace plml {

std::vector<Rows> inseparable_units(const Dataset& data, const Rows& rows) {
    std::vector<int> parent = first_identical_rows(data.values, rows);
    const auto root = [&](int i) {
        while (parent[i] != i) i = parent[i] = parent[parent[i]];
        return i;
    };
    std::unordered_map<int, int> first_of_group;
    for (int i = 0; i < std::ssize(rows) && !data.groups.empty(); ++i) {
        if (data.groups[rows[i]] == no_group) continue;
        const int other = root(first_of_group.try_emplace(data.groups[rows[i]], i).first->second);
        parent[root(i)] = other;
    }
    std::vector<Rows> units(rows.size());
    for (int i = 0; i < std::ssize(rows); ++i) units[root(i)].push_back(i);
    std::erase(units, Rows());
    return units;
}

HeldOut stratified_holdout(const Dataset& data, double share, std::uint64_t seed) {
    HeldOut held_out(data.size());
    if (share <= 0) return held_out;
    const Random random(seed, Stream::split);
    // A stratum for each class, and a last one for the units that mix classes.
    struct Stratum {
        std::vector<std::pair<double, Rows>> draws;
        double rows = 0;
    };
    std::vector<Stratum> strata(data.schema.classes.size() + 1);
    for (Rows& unit : inseparable_units(data, data.all_rows())) {
        if (std::ranges::any_of(unit, [&](int row) { return data.row_numbers[row] < 0; })) continue;
        const int label = data.labels[unit.front()];
        const bool pure = std::ranges::all_of(unit, [&](int row) { return data.labels[row] == label; });
        Stratum& stratum = pure ? strata[label] : strata.back();
        stratum.rows += static_cast<double>(unit.size());
        const double draw = random.for_key(data.row_numbers[unit.front()]);
        stratum.draws.emplace_back(draw, std::move(unit));
    }
    std::vector<int> left = data.class_sizes();
    for (Stratum& stratum : strata) {
        std::ranges::sort(stratum.draws);
        Index wanted = std::llround(share * stratum.rows);
        for (const auto& [draw, unit] : stratum.draws) {
            if (wanted <= 0) break;
            for (const int row : unit) --left[data.labels[row]];
            const bool empties_a_class =
                std::ranges::any_of(unit, [&](int row) { return left[data.labels[row]] == 0; });
            for (const int row : unit) {
                held_out[row] = !empties_a_class;
                left[data.labels[row]] += empties_a_class;
                wanted -= !empties_a_class;
            }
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
