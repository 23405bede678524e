#include "core/data/inlier_range.h"

#include "core/data/random.h"

#include <algorithm>
#include <cmath>

namespace plml {

namespace {

constexpr Index fewest_values = 12;
constexpr double usual_gap = 10;
/// A column that is mostly one value, such as a pixel at the edge, has gaps by chance.
constexpr double gap_if_mostly_constant = 1e4;

Interval quartiles(std::vector<double>& values) {
    const Index quarter = std::ssize(values) / 4;
    return {value_of_rank(values, quarter), value_of_rank(values, std::ssize(values) - 1 - quarter)};
}

std::vector<double> present_values(const Matrix& values, const Rows& rows, Index column) {
    std::vector<double> present;
    for (const int row : rows) {
        if (!std::isnan(values(row, column))) present.push_back(values(row, column));
    }
    return present;
}

/// For each column, the least distance other than 0 of a value from `centres`.
Vector least_deviations(const Matrix& values, const Rows& rows, const Vector& centres,
                        const Control& control) {
    Vector least = Vector::Constant(values.cols(), HUGE_VAL);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i % 4096 == 0) control.check();
        const double* cells = row_data(values, rows[i]);
        for (Index j = 0; j < least.size(); ++j) {
            const double deviation = std::abs(cells[j] - centres[j]);
            least[j] = deviation > 0 && deviation < least[j] ? deviation : least[j];
        }
    }
    return least;
}

}  // namespace

Interval bulk_of(std::vector<double> values) {
    const Index count = std::ssize(values);
    if (count < fewest_values) return {std::ranges::min(values), std::ranges::max(values)};
    const double gap = quartiles(values).length() > 0 ? usual_gap : gap_if_mostly_constant;
    const Index tail = std::max<Index>(2, count / 10);
    std::ranges::partial_sort(values, values.begin() + tail + 1);
    std::partial_sort(values.rbegin(), values.rbegin() + tail + 1, values.rend() - tail - 1, std::greater());
    Index low = tail;
    Index high = count - 1 - tail;
    for (bool grew = true; grew;) {
        const double range = values[high] - values[low];
        const double below = low > 0 ? values[low] - values[low - 1] : HUGE_VAL;
        const double above = high + 1 < count ? values[high + 1] - values[high] : HUGE_VAL;
        const double step = std::min(below, above);
        grew = std::isfinite(step) && (range == 0 || step / gap <= range);
        if (grew) below <= above ? --low : ++high;
    }
    return {values[low], values[high]};
}

std::vector<Interval> inlier_ranges(const Matrix& values, const Rows& rows,
                                    const std::vector<FeatureSummary>& summaries, const Control& control) {
    // A sample shows that most columns are too narrow to hold such a gap.
    const Random random(0, Stream::sampling);
    Rows sample(std::min<std::size_t>(rows.size(), 100));
    for (std::size_t i = 0; i < sample.size(); ++i) {
        const double share = random.for_key(static_cast<int>(i));
        sample[i] = rows[sample.size() == rows.size()
                             ? i
                             : static_cast<std::size_t>(share * static_cast<double>(rows.size()))];
    }
    Vector centres = Vector::Zero(values.cols());
    Vector least_gaps = Vector::Zero(values.cols());
    for (Index j = 0; j < values.cols(); ++j) {
        std::vector<double> some = present_values(values, sample, j);
        if (some.empty()) continue;
        const Interval middle = quartiles(some);
        centres[j] = middle.low;
        least_gaps[j] = usual_gap * middle.length();
    }
    if (least_gaps.size() > 0 && least_gaps.minCoeff() == 0)
        least_gaps = (least_gaps.array() == 0)
                         .select(gap_if_mostly_constant * least_deviations(values, rows, centres, control),
                                 least_gaps);
    std::vector<Interval> inliers;
    for (Index j = 0; j < values.cols(); ++j) {
        control.check();
        const Interval whole{summaries[j].low, summaries[j].high};
        inliers.push_back(whole.length() > least_gaps[j] ? bulk_of(present_values(values, rows, j)) : whole);
    }
    return inliers;
}

}  // namespace plml
