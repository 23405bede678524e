#include "core/io/import/label_cuts.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace plml {

namespace {

/// The number with the fewest digits that is above `low` and not above `high`.
double round_between(double low, double high) {
    for (int digits = 0; digits < 16; ++digits) {
        const double round = parse_number(fmt::format("{:.{}e}", low / 2 + high / 2, digits)).value_or(high);
        if (round > low && round <= high) return round;
    }
    return high;
}

/// Equal values share a class, so the cut goes to the nearer end of their run.
std::optional<double> cut_near(const std::vector<double>& sorted, Index rank) {
    const auto [begin, end] = std::ranges::equal_range(sorted, sorted[rank]);
    const auto wanted = sorted.begin() + rank;
    const auto above =
        begin != sorted.begin() && (wanted - begin <= end - wanted || end == sorted.end()) ? begin : end;
    if (above == sorted.end()) return std::nullopt;
    const bool whole = *above == std::floor(*above) && above[-1] == std::floor(above[-1]);
    return whole ? *above : round_between(above[-1], *above);
}

}  // namespace

std::vector<double> choose_cuts(const Vector& values, const ColumnOptions& options,
                                const std::string& label) {
    std::vector<double> sorted(values.begin(), values.end());
    std::erase_if(sorted, [](double value) { return std::isnan(value); });
    if (sorted.empty())
        throw InputError(fmt::format("The label {} has no numbers to cut into classes.", in_quotes(label)));
    std::ranges::sort(sorted);
    std::set<double> cuts(options.cuts.begin(), options.cuts.end());
    const Index bins = options.cuts.empty() ? std::min<Index>(options.bins, limits::classes) : 0;
    for (Index bin = 1; bin < bins; ++bin) {
        if (const auto cut = cut_near(sorted, std::ssize(sorted) * bin / bins)) cuts.insert(*cut);
    }
    if (cuts.empty())
        throw InputError(
            fmt::format("The label {} has only one value, and cannot be cut.", in_quotes(label)));
    return {cuts.begin(), cuts.end()};
}

Categories cut_into_classes(const Vector& values, const std::vector<double>& cuts) {
    Categories classes{.names = {"below " + number_text(cuts.front())}};
    for (std::size_t i = 0; i < cuts.size(); ++i)
        classes.names.push_back(number_text(cuts[i]) + (i + 1 < cuts.size()
                                                            ? " to under " + number_text(cuts[i + 1])
                                                            : " and above"));
    for (const double value : values)
        classes.codes.push_back(
            std::isnan(value) ? -1 : static_cast<int>(std::ranges::upper_bound(cuts, value) - cuts.begin()));
    return classes;
}

}  // namespace plml
