#include "core/evaluate/folds.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/data/split.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

std::vector<Fold> make_folds(const Dataset& data, const Rows& rows, int count, Random random) {
    std::vector<Rows> units = inseparable_units(data, rows);
    remove_outsized_units(units, gather(data.labels, rows));
    count = std::min(count, static_cast<int>(units.size()));
    if (count < 2) throw InputError("Cross-validation needs at least two groups of rows that differ.");
    for (std::size_t i = units.size(); i > 1; --i)
        units[i - 1].swap(units[random.below(static_cast<std::int64_t>(i))]);
    std::ranges::stable_sort(units, std::greater(), &Rows::size);

    // Largest first, each unit goes to an empty fold, or else to the one with the fewest of its classes.
    Matrix sizes = Matrix::Zero(count, std::ssize(data.schema.classes));
    std::vector<std::size_t> totals(count);
    std::vector<int> fold_of(rows.size(), -1);
    for (const Rows& unit : units) {
        const auto crowding = [&](int fold) {
            double same_class = 0;
            for (const int i : unit) same_class += sizes(fold, data.labels[rows[i]]);
            return std::pair(same_class, totals[fold]);
        };
        int best = 0;
        for (int fold = 1; fold < count; ++fold) best = crowding(fold) < crowding(best) ? fold : best;
        totals[best] += unit.size();
        for (const int i : unit) ++sizes(fold_of[i] = best, data.labels[rows[i]]);
    }
    std::vector<Fold> folds(count);
    for (int fold = 0; fold < count; ++fold) {
        for (std::size_t i = 0; i < rows.size(); ++i)
            (fold_of[i] == fold ? folds[fold].held_out : folds[fold].training).push_back(rows[i]);
    }
    return folds;
}

Warnings fold_warnings(const std::vector<Fold>& folds) {
    Warnings warnings;
    const Index rows = std::ssize(folds.front().training) + std::ssize(folds.front().held_out);
    const Index scored = scored_in(folds);
    if (scored < rows) warnings.push_back(outsized_warning(rows - scored, rows));
    Index largest = 0;
    for (const Fold& fold : folds) largest = std::max(largest, std::ssize(fold.held_out));
    if (largest * std::ssize(folds) > 2 * scored && largest > 10)
        warnings.push_back(
            fmt::format("The folds are uneven, since copies and groups stay together: one holds {} "
                        "of the {} rows.",
                        grouped(largest), grouped(scored)));
    return warnings;
}

Index scored_in(const std::vector<Fold>& folds) {
    Index rows = 0;
    for (const Fold& fold : folds) rows += std::ssize(fold.held_out);
    return rows;
}

}  // namespace plml
