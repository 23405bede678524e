#include "core/evaluate/statistics.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace plml {
namespace {

/// How far Wilson's 95% interval reaches below and above a proportion.
std::pair<double, double> wilson_reach(double share, double count) {
    constexpr double z = 1.959963984540054;
    const double centre = (share + z * z / (2 * count)) / (1 + z * z / count);
    const double half =
        z * std::sqrt(share * (1 - share) / count + z * z / (4 * count * count)) / (1 + z * z / count);
    return {share - (centre - half), centre + half - share};
}

}  // namespace

std::string_view verdict_name(Verdict verdict) {
    constexpr std::array names{"better", "worse", "undecided"};
    return names.at(static_cast<std::size_t>(verdict));
}

Verdict Difference::verdict() const {
    if (low > 0) return Verdict::better;
    return high < 0 ? Verdict::worse : Verdict::undecided;
}

Difference corrected_resampled_difference(std::span<const double> differences, double test_to_training,
                                          double one_row) {
    const auto count = static_cast<double>(differences.size());
    const double mean = std::accumulate(differences.begin(), differences.end(), 0.0) / count;
    double squares = 0;
    for (const double difference : differences) squares += (difference - mean) * (difference - mean);
    const double variance = squares < 1e-24 ? one_row * one_row : squares / (count - 1);
    const double error = std::sqrt((1 / count + test_to_training) * variance);
    const double reach = error * boost::math::quantile(boost::math::students_t(count - 1), 0.975);
    return {mean, std::max(mean - reach, -1.0), std::min(mean + reach, 1.0)};
}

Difference newcombe_difference(const PairedCounts& counts) {
    const auto [a, b, c, d] = counts;
    const double n = a + b + c + d;
    const double margins = (a + b) * (c + d) * (a + c) * (b + d);
    const double association = a * d > b * c ? std::max(a * d - b * c - n / 2, 0.0) : a * d - b * c;
    const double correlation = margins > 0 ? association / std::sqrt(margins) : 0;
    const auto [first_below, first_above] = wilson_reach((a + b) / n, n);
    const auto [second_below, second_above] = wilson_reach((a + c) / n, n);
    const auto combined = [&](double x, double y) {
        return std::sqrt(std::max(x * x - 2 * correlation * x * y + y * y, 0.0));
    };
    const double estimate = (b - c) / n;
    return {estimate, estimate - combined(first_below, second_above),
            estimate + combined(first_above, second_below)};
}

}  // namespace plml
