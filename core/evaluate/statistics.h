#pragma once

#include "core/base/matrix.h"

#include <span>
#include <string_view>

namespace plml {

inline constexpr double usual_risk = 0.05;

enum class Verdict { better, worse, undecided };

std::string_view verdict_name(Verdict verdict);

/// One method's score less another's, with an interval. `risk` is the chance that an interval misses.
struct Difference {
    double estimate = 0;
    double low = 0;
    double high = 0;

    Verdict verdict() const;
};

/// Nadeau and Bengio's corrected resampled t-test. Folds share training rows, so their differences vary less
/// than independent ones would; `test_to_training`, the ratio of the parts' sizes, makes up for that.
/// Folds that all agree show no certainty, only that they differ by less than `one_unit`, which then stands
/// in.
Difference corrected_resampled_difference(std::span<const double> differences, double test_to_training,
                                          double one_unit = 0, double risk = usual_risk);

/// How two classifiers did on the same rows.
struct PairedCounts {
    double both_right = 0;
    double only_first = 0;
    double only_second = 0;
    double both_wrong = 0;

    double rows() const { return both_right + only_first + only_second + both_wrong; }
};

/// Newcombe's score interval for paired proportions, with the corrected correlation (his method 10).
Difference newcombe_difference(const PairedCounts& counts, double risk = usual_risk);

/// The same for rows that come in units, such as one patient's. The rows count as fewer independent ones, by
/// Kish's design effect, and as fewer still if there are few units, by the ratio of the normal to Student's
/// quantile.
Difference clustered_difference(std::span<const PairedCounts> units, double risk = usual_risk);

/// The mean of independent differences, such as each class's. Their intervals combine as their variances
/// would.
Difference mean_difference(std::span<const Difference> parts);

/// Student's interval for the mean of the rows' differences. Each unit lists its rows.
Difference clustered_mean(const Vector& differences, const std::vector<std::vector<int>>& units,
                          double risk = usual_risk);

}  // namespace plml
