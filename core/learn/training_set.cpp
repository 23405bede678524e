#include "core/learn/training_set.h"

#include "core/base/text.h"
#include "core/data/split.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace plml {
namespace {

void find_units(TrainingSet& set, const Dataset& data, const Rows& rows) {
    set.units.assign(set.rows.size(), -1);
    set.repeats_by_chance.resize(set.rows.size());
    for (int number = 0; const Rows& unit : inseparable_units(data, rows)) {
        int points = 0;
        for (const int i : unit) {
            const int point = set.point_of_row[i];
            if (set.units[point] < 0) {
                set.units[point] = number;
                ++points;
            }
            if (set.units[point] != number) set.repeats_by_chance[point] = true;
        }
        set.largest_unit = std::max(set.largest_unit, points);
        ++number;
    }
}

}  // namespace

Vector TrainingSet::class_sizes() const {
    Vector sizes = Vector::Zero(classes);
    for (Index point = 0; point < size(); ++point) sizes[labels()[point]] += counts[point];
    return sizes;
}

void require_two_classes(const Dataset& data, const Rows& rows) {
    if (rows.empty()) throw InputError("There are no rows to train on.");
    const int first = data.labels[rows.front()];
    if (std::ranges::any_of(rows, [&](int row) { return data.labels[row] != first; })) return;
    throw InputError(
        fmt::format("Every training row has the class {} in {}. Learning needs two classes or more.",
                    in_quotes(data.schema.classes[first]), in_quotes(data.schema.label)));
}

TrainingSet make_training_set(const Dataset& data, const Rows& rows, ModelSpace space,
                              const Control& control) {
    TrainingSet set{.space = std::move(space), .classes = static_cast<int>(data.schema.classes.size())};
    if (const std::vector<int> sizes = data.class_sizes(); sizes.size() == 2)
        set.rarer_class = sizes[0] < sizes[1] ? 0 : 1;
    const std::vector<int> first = first_identical_rows(data.values, rows);
    control.check();

    // The points at one place, which differ in their labels, are chained from the latest to the first.
    std::vector<int> latest_at(rows.size(), -1);
    std::vector<int> earlier;
    std::vector<int> labels;
    std::vector<std::string> conflicts;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const int label = data.labels[rows[i]];
        int& latest = latest_at[first[i]];
        int point = latest;
        while (point >= 0 && labels[point] != label) point = earlier[point];
        set.point_of_row.push_back(point >= 0 ? point : static_cast<int>(labels.size()));
        if (point >= 0) {
            ++set.counts[point];
            continue;
        }
        if (latest >= 0 && earlier[latest] < 0) {
            conflicts.push_back(
                fmt::format("{} and {}", data.row_numbers[set.rows[latest]], data.row_numbers[rows[i]]));
        }
        earlier.push_back(std::exchange(latest, static_cast<int>(labels.size())));
        labels.push_back(label);
        set.counts.push_back(1);
        set.rows.push_back(rows[i]);
    }
    if (!conflicts.empty()) {
        set.warnings.emplace_back(fmt::format(
            "Identical rows have conflicting labels in {}, first rows {}. No metric can tell them apart.",
            counted(std::ssize(conflicts), "place"), conflicts.front()));
    }

    find_units(set, data, rows);
    set.row_numbers = gather(data.row_numbers, set.rows);
    set.labelled = std::make_shared<LabelledPoints>(
        LabelledPoints{set.space.to_model(data.values, set.rows, control), std::move(labels)});
    set.search = make_search(set.labelled, control);
    return set;
}

std::shared_ptr<const TrainingSet> part_of(const TrainingSet& set, const Rows& points,
                                           const Control& control) {
    auto part = std::make_shared<TrainingSet>(
        TrainingSet{.space = set.space,
                    .classes = set.classes,
                    .rarer_class = set.rarer_class,
                    .labelled = std::make_shared<LabelledPoints>(
                        LabelledPoints{gather_rows(set.points(), points), gather(set.labels(), points)}),
                    .counts = gather(set.counts, points),
                    .row_numbers = gather(set.row_numbers, points)});
    part->search = make_search(part->labelled, control);
    return part;
}

FindNeighbours leaving_out(const TrainingSet& set, Rows points, FindNeighbours find) {
    return [&set, points = std::move(points), find = std::move(find)](int count) {
        constexpr int most_left_out = 500;
        const NeighbourTable found = find(count + std::min(set.largest_unit, most_left_out));
        NeighbourTable others(found.size(), count);
        for (Index i = 0; i < found.size(); ++i) {
            const int own = points[i];
            for (Neighbour neighbour : found.of(i)) {
                neighbour.rows_left_out = neighbour.point == own ? 1 : 0;
                if (neighbour.point == own ? set.repeats_by_chance[own]
                                           : set.units[neighbour.point] != set.units[own])
                    others.list(i).offer(neighbour);
            }
            // A vote needs a voter, though a huge group may fill the whole list.
            if (others.of(i).empty()) others.list(i).offer(found.of(i).back());
        }
        return others;
    };
}

}  // namespace plml
