#include "core/data/bend.h"

#include <algorithm>

namespace plml {

Bend Bend::fitted_to(std::vector<double> values) {
    const auto [low, high] = std::ranges::minmax(values);
    if (std::ranges::all_of(values, [&](double value) { return value == low || value == high; })) return {};
    const auto median = [&] {
        std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
        return values[values.size() / 2];
    };
    const double middle = median();
    for (double& value : values) value = std::abs(value - middle);
    // Counts that are mostly 0 take their scale from those that are not.
    if (median() == 0) std::erase(values, 0.0);
    const Bend bend{middle, 1.5 * median()};
    return std::isfinite(bend.apply(high) - bend.apply(low)) ? bend : Bend();
}

}  // namespace plml
