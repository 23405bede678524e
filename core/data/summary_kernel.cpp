#include "core/base/parallel.h"
#include "core/data/dataset.h"

#include <cmath>

namespace plml {
namespace {

// Summing shrunken values cannot overflow, and a power of two changes no digit.
constexpr double shrink = 0x1p-32;

/// Without branches, so that it works on several cells at once.
void add_cells(const double* __restrict cells, Index count, double* __restrict present,
               double* __restrict sums, double* __restrict lows, double* __restrict highs) {
    for (Index j = 0; j < count; ++j) {
        const double value = cells[j];
        present[j] += std::isnan(value) ? 0.0 : 1.0;
        const double shrunk = value * shrink;
        sums[j] += std::isnan(shrunk) ? 0.0 : shrunk;
        lows[j] = value < lows[j] ? value : lows[j];
        highs[j] = value > highs[j] ? value : highs[j];
    }
}

}  // namespace

std::vector<FeatureSummary> summarise_features(const Matrix& values, const Rows& rows,
                                               const Control& control) {
    const Index block = std::max<Index>(256, 4'000'000 / std::max<Index>(values.cols(), 1));
    const Index blocks = std::max<Index>(1, block_count(std::ssize(rows), block));
    Matrix present = Matrix::Zero(blocks, values.cols());
    Matrix sums = present;
    Matrix lows = present.array() + HUGE_VAL;
    Matrix highs = -lows;
    parallel_blocks(std::ssize(rows), block, control.silent(), {}, [&](Index begin, Index end) {
        const Index own = begin / block;
        for (Index i = begin; i < end; ++i)
            add_cells(row_data(values, rows[i]), values.cols(), row_data(present, own), row_data(sums, own),
                      row_data(lows, own), row_data(highs, own));
    });
    std::vector<FeatureSummary> summaries(values.cols());
    for (Index j = 0; j < values.cols(); ++j) {
        const double count = present.col(j).sum();
        FeatureSummary& summary =
            summaries[j] = {std::ssize(rows) - static_cast<Index>(count), sums.col(j).sum() / count / shrink,
                            lows.col(j).minCoeff(), highs.col(j).maxCoeff()};
        if (summary.low == summary.high) summary.mean = summary.low;
    }
    return summaries;
}

}  // namespace plml
