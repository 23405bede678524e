#include "core/evaluate/yardsticks.h"

#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/evaluate/scores.h"
#include "core/learn/minimise.h"

namespace plml {
namespace {

/// `weights` has a row for each feature, and a last one for the intercepts.
Matrix softmax_of(const Matrix& rows, const Matrix& weights) {
    Matrix scores = product(rows, weights.topRows(rows.cols())).rowwise() + weights.row(rows.cols());
    for (auto row : scores.rowwise()) {
        row = (row.array() - row.maxCoeff()).exp();
        row /= row.sum();
    }
    return scores;
}

}  // namespace

PlainSplit::PlainSplit(const Dataset& data, const Rows& rows, Matrix unseen, const Control& control)
    : training(gather_rows(data.values, rows)),
      labels(gather(data.labels, rows)),
      classes(static_cast<int>(data.schema.classes.size())),
      queries(std::move(unseen)) {
    const std::vector<FeatureSummary> summaries = summarise_features(data.values, rows, control);
    Vector means(training.cols());
    Vector reaches(training.cols());
    for (Index j = 0; j < means.size(); ++j) {
        means[j] = summaries[j].mean;
        reaches[j] = summaries[j].high / 2 - summaries[j].low / 2;
    }
    const auto scale = [&](const Vector& centre, const Vector& spread) {
        for (Matrix* part : {&training, &queries}) {
            parallel_each(part->rows(), 256, control, [&](Index i) {
                const Eigen::ArrayXXd scaled = (part->row(i) - centre).array() / spread.array();
                part->row(i) = scaled.isFinite().select(scaled.min(1e30).max(-1e30), 0);
            });
        }
    };
    // In two steps, so that no square overflows.
    scale(means, reaches);
    Vector squares = Vector::Zero(means.size());
    for (const auto& row : training.rowwise()) squares += row.cwiseAbs2();
    scale(Vector::Zero(means.size()), (squares / training.rows()).cwiseSqrt());
}

Matrix commonest_class(const PlainSplit& split, Random /*random*/, const Control& /*control*/) {
    Matrix chances = Matrix::Zero(split.queries.rows(), split.classes);
    chances.col(majority_class(split.labels)).setOnes();
    return chances;
}

Matrix logistic_regression(const PlainSplit& split, Random /*random*/, const Control& control) {
    constexpr int most_iterations = 100;
    const Index d = split.training.cols();
    const Index count = split.training.rows();
    const Index size = (d + 1) * split.classes;
    const auto weights_in = [&](const Vector& at) -> Matrix {
        return Matrix::Map(at.data(), d + 1, split.classes);
    };
    double steepest = 0;
    const auto objective = [&](const Vector& at, Vector& slopes) {
        const Matrix weights = weights_in(at);
        // The slopes, and after them the loss.
        Vector sums = parallel_sum(count, 1024, control, [&](Index begin, Index end) {
            const Matrix rows = split.training.middleRows(begin, end - begin);
            Matrix misses = softmax_of(rows, weights);
            Vector part = Vector::Zero(size + 1);
            for (Index i = begin; i < end; ++i) {
                double& own = misses(i - begin, split.labels[i]);
                part[size] -= std::log(std::max(own, 1e-300));
                own -= 1;
            }
            Matrix::Map(part.data(), d + 1, split.classes) << product(misses.transpose(), rows).transpose(),
                misses.colwise().sum();
            return part;
        });
        const auto penalised = at.head(d * split.classes);
        sums.head(penalised.size()) += penalised;
        slopes = sums.head(size) / count;
        steepest = slopes.cwiseAbs().maxCoeff();
        return (sums[size] + penalised.squaredNorm() / 2) / static_cast<double>(count);
    };
    const Vector best = minimise(objective, Vector::Zero(size), most_iterations,
                                 [&](const Vector&) { return steepest > 1e-4; });
    return softmax_of(split.queries, weights_in(best));
}

}  // namespace plml
