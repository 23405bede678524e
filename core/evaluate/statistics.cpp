#include "core/evaluate/statistics.h"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace plml {
namespace {

double normal_reach(double risk) {
    return boost::math::quantile(boost::math::normal(), 1 - risk / 2);
}

/// How far Wilson's 95% interval reaches below and above a proportion.
std::pair<double, double> wilson_reach(double share, double count, double z) {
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
                                          double one_unit, double risk) {
    const auto count = static_cast<double>(differences.size());
    const double mean = std::accumulate(differences.begin(), differences.end(), 0.0) / count;
    double squares = 0;
    for (const double difference : differences) squares += (difference - mean) * (difference - mean);
    const double variance = squares < 1e-24 ? one_unit * one_unit : squares / (count - 1);
    const double error = std::sqrt((1 / count + test_to_training) * variance);
    const double reach = error * boost::math::quantile(boost::math::students_t(count - 1), 1 - risk / 2);
    return {mean, std::max(mean - reach, -1.0), std::min(mean + reach, 1.0)};
}

Difference newcombe_difference(const PairedCounts& counts, double risk) {
    const auto [a, b, c, d] = counts;
    const double n = a + b + c + d;
    const double margins = (a + b) * (c + d) * (a + c) * (b + d);
    const double association = a * d > b * c ? std::max(a * d - b * c - n / 2, 0.0) : a * d - b * c;
    const double correlation = margins > 0 ? association / std::sqrt(margins) : 0;
    const auto [first_below, first_above] = wilson_reach((a + b) / n, n, normal_reach(risk));
    const auto [second_below, second_above] = wilson_reach((a + c) / n, n, normal_reach(risk));
    const auto combined = [&](double x, double y) {
        return std::sqrt(std::max(x * x - 2 * correlation * x * y + y * y, 0.0));
    };
    const double estimate = (b - c) / n;
    return {estimate, estimate - combined(first_below, second_above),
            estimate + combined(first_above, second_below)};
}

Difference clustered_difference(std::span<const PairedCounts> units, double risk) {
    PairedCounts all;
    for (const PairedCounts& unit : units)
        all = {all.both_right + unit.both_right, all.only_first + unit.only_first,
               all.only_second + unit.only_second, all.both_wrong + unit.both_wrong};
    const auto count = static_cast<double>(units.size());
    const double rows = all.rows();
    if (count == rows) return newcombe_difference(all, risk);
    const double mean = (all.only_first - all.only_second) / rows;
    if (count < 2) return {mean, -1, 1};
    double by_units = 0;
    double unit_size = 0;
    for (const PairedCounts& unit : units) {
        by_units +=
            std::pow(unit.only_first - unit.only_second - mean * unit.rows(), 2) * count / (count - 1);
        unit_size += unit.rows() * unit.rows() / rows;
    }
    const double by_rows = all.only_first + all.only_second - rows * mean * mean;
    // Where all rows agree, nothing shows that a unit's rows are more than one.
    const double design_effect = by_rows > 0 ? std::max(1.0, by_units / by_rows) : unit_size;
    const double t = boost::math::quantile(boost::math::students_t(count - 1), 1 - risk / 2);
    const double worth = std::pow(normal_reach(risk) / t, 2) / design_effect;
    return newcombe_difference(
        {worth * all.both_right, worth * all.only_first, worth * all.only_second, worth * all.both_wrong},
        risk);
}

Difference mean_difference(std::span<const Difference> parts) {
    const auto count = static_cast<double>(parts.size());
    double mean = 0;
    double below = 0;
    double above = 0;
    for (const Difference& part : parts) {
        mean += part.estimate / count;
        below = std::hypot(below, (part.estimate - part.low) / count);
        above = std::hypot(above, (part.high - part.estimate) / count);
    }
    return {mean, mean - below, mean + above};
}

Difference clustered_mean(const Vector& differences, const std::vector<std::vector<int>>& units,
                          double risk) {
    std::vector<double> sums;
    std::vector<double> sizes;
    for (const std::vector<int>& unit : units) {
        sums.push_back(differences(unit).sum());
        sizes.push_back(static_cast<double>(unit.size()));
    }
    const auto count = static_cast<double>(sums.size());
    const double rows = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    const double mean = std::accumulate(sums.begin(), sums.end(), 0.0) / rows;
    if (count < 2) return {mean, -1, 1};
    double squares = 0;
    for (std::size_t i = 0; i < sums.size(); ++i) squares += std::pow(sums[i] - mean * sizes[i], 2);
    // Rows that all agree show only that the methods differ by less than one row.
    const double reach = std::sqrt(std::max(squares * count / (count - 1), 1.0)) / rows *
                         boost::math::quantile(boost::math::students_t(count - 1), 1 - risk / 2);
    return {mean, std::max(mean - reach, -1.0), std::min(mean + reach, 1.0)};
}

}  // namespace plml
