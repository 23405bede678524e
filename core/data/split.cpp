#include "core/data/split.h"

#include "core/base/text.h"
#include "core/data/columns.h"
#include "core/data/random.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

namespace plml {

namespace {

Warnings split_warnings(const Dataset& data, const HeldOut& held_out, double share, Index outsized) {
    Warnings warnings;
    if (outsized > 0) warnings.emplace_back(outsized_warning(outsized, data.size()));
    const auto rows =
        static_cast<double>(std::ranges::count_if(data.row_numbers, [](int number) { return number > 0; }));
    const auto taken = static_cast<double>(std::ranges::count(held_out, true));
    const char* const cause =
        data.groups.empty() ? "the copies of a row stay together, and every class must keep a row to train on"
                            : "each group stays on one side, and every class must keep a group to train on";
    if (taken == 0 && rows > 0) {
        warnings.emplace_back(fmt::format("Nothing can be held out, so there is no score on unseen rows: {}.",
                                          share * std::ranges::max(data.class_sizes()) < 0.5
                                              ? "that share of each class is less than one row"
                                              : cause));
    } else if (std::abs(taken - share * rows) >
               std::max(0.05 * rows, static_cast<double>(data.schema.classes.size()))) {
        warnings.emplace_back(fmt::format("{:.0f}% of the rows are held out, and not {:.0f}%: {}.",
                                          100 * taken / rows, 100 * share, cause));
    }
    return warnings;
}

/// For each of `rows`, the position of the row that it is a copy of, or else its own.
std::vector<int> originals(const Dataset& data, const Rows& rows) {
    std::vector<int> first = first_identical_rows(data.values, rows);
    Rows distinct;
    // For each row that repeats: how many such rows chance would give.
    std::map<int, double> expected;
    for (int i = 0; i < std::ssize(rows); ++i) {
        if (first[i] == i) {
            distinct.push_back(rows[i]);
        } else {
            expected[first[i]] = static_cast<double>(rows.size());
        }
    }
    for (const Column& column : columns_of(data.schema)) {
        if (expected.empty()) break;
        const auto value = [&](int row) {
            const double code = column.code_in(data.values, row);
            return std::isnan(code) ? HUGE_VAL : code;
        };
        std::unordered_map<double, double> shares;
        for (const int row : distinct) shares[value(row)] += 1 / static_cast<double>(distinct.size());
        for (auto& [i, count] : expected) count *= shares[value(rows[i])];
        std::erase_if(expected, [](const auto& entry) { return entry.second < 1; });
    }
    for (int i = 0; i < std::ssize(rows); ++i) {
        if (expected.contains(first[i])) first[i] = i;
    }
    return first;
}

}  // namespace

std::vector<Rows> inseparable_units(const Dataset& data, const Rows& rows) {
    std::vector<int> parent = originals(data, rows);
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

Rows remove_outsized_units(std::vector<Rows>& units, const std::vector<int>& labels) {
    std::vector<std::size_t> sizes(units.size());
    std::ranges::transform(units, sizes.begin(), &Rows::size);
    if (sizes.empty()) return {};
    std::ranges::sort(sizes);
    const std::size_t least = 1 + std::max(10 * sizes[sizes.size() / 2], labels.size() / 10);
    Rows removed;
    std::set<int> classes_left;
    for (const Rows& unit : units) {
        if (unit.size() >= least) {
            append(removed, unit);
        } else {
            for (const int i : unit) classes_left.insert(labels[i]);
        }
    }
    if (std::ranges::any_of(removed, [&](int i) { return !classes_left.contains(labels[i]); })) return {};
    std::erase_if(units, [least](const Rows& unit) { return unit.size() >= least; });
    return removed;
}

std::string outsized_warning(Index outsized, Index rows) {
    return fmt::format(
        "{} of the {} rows are copies of a few rows, or of one far larger group, and would take over any "
        "score. They always train and are never held out, so the scores are from the other rows.",
        grouped(outsized), grouped(rows));
}

HeldOut stratified_holdout(const Dataset& data, double share, std::uint64_t seed, Warnings* warnings) {
    HeldOut held_out(data.size());
    if (share <= 0) return held_out;
    const Random random(seed, Stream::split);
    // A stratum for each class, and a last one for the units that mix classes.
    struct Stratum {
        std::vector<std::pair<double, Rows>> draws;
        double rows = 0;
        double outsized = 0;
    };
    std::vector<Stratum> strata(data.schema.classes.size() + 1);
    std::vector<Rows> units = inseparable_units(data, data.all_rows());
    const Rows outsized = remove_outsized_units(units, data.labels);

    for (Rows& unit : units) {
        if (std::ranges::any_of(unit, [&](int row) { return data.row_numbers[row] < 0; })) continue;
        const int label = data.labels[unit.front()];
        const bool pure = std::ranges::all_of(unit, [&](int row) { return data.labels[row] == label; });
        Stratum& stratum = pure ? strata[label] : strata.back();
        stratum.rows += static_cast<double>(unit.size());
        const double draw = random.for_key(data.row_numbers[unit.front()]);
        stratum.draws.emplace_back(draw, std::move(unit));
    }
    for (const int row : outsized)
        ++(strata[data.labels[row]].rows > 0 ? strata[data.labels[row]] : strata.back()).outsized;
    std::vector<int> left = data.class_sizes();
    for (Stratum& stratum : strata) {
        std::ranges::sort(stratum.draws);
        // The other rows make up for those that must train, but half of them must train too.
        Index wanted = std::llround(
            std::min(share * (stratum.rows + stratum.outsized), std::max(share, 0.5) * stratum.rows));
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
    if (warnings) *warnings = split_warnings(data, held_out, share, std::ssize(outsized));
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
