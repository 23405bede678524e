#pragma once

#include <span>
#include <string_view>

namespace plml {

enum class Verdict { better, worse, undecided };

std::string_view verdict_name(Verdict verdict);

/// One method's accuracy less another's, with a 95% interval.
struct Difference {
    double estimate = 0;
    double low = 0;
    double high = 0;

    Verdict verdict() const;
};

/// Nadeau and Bengio's corrected resampled t-test. Folds share training rows, so their differences vary less
/// than independent ones would; `test_to_training`, the ratio of the parts' sizes, makes up for that.
/// Folds that all agree show no certainty, only that they differ by less than `one_row`, which then stands
/// in.
Difference corrected_resampled_difference(std::span<const double> differences, double test_to_training,
                                          double one_row = 0);

/// How two classifiers did on the same rows.
struct PairedCounts {
    double both_right = 0;
    double only_first = 0;
    double only_second = 0;
    double both_wrong = 0;
};

/// Newcombe's score interval for paired proportions, with the corrected correlation (his method 10).
Difference newcombe_difference(const PairedCounts& counts);

}  // namespace plml
