#include "core/base/linear_algebra.h"
#include "core/learn/method.h"
#include "core/learn/training_run.h"

#include <algorithm>

namespace plml {

namespace {

/// M = VᵀV. The rows of V are the leading eigenvectors of the between-class covariance, in the space where
/// the pooled within-class covariance is the identity.
void fit_lda(TrainingRun& run) {
    constexpr double least_variance = 1e-6;
    const TrainingSet& set = run.set();
    run.control().check();
    const auto [within, between] =
        class_scatter(set.points(), set.labels(), std::vector(set.size(), 1.0), set.classes);
    run.control().check();
    const Matrix white = whitening(within, least_variance);
    const EigenPairs pairs = symmetric_eigen(product(product(white, between), white.transpose()));
    const Index telling = (pairs.values.array() > std::max(1e-14 * pairs.values[0], 1e-24)).count();
    const Matrix directions =
        product(pairs.vectors.topRows(std::min<Index>(telling, set.classes - 1)), white);
    if (telling > 0) {
        run.set_metric(product(directions.transpose(), directions));
    } else {
        run.result().warnings.emplace_back(
            "All classes have the same mean, so LDA finds no direction. Using the Euclidean metric.");
    }
}

}  // namespace

MethodSpec lda_method() {
    return {.name = "lda",
            .title = "LDA",
            .help =
                "Linear discriminant analysis: one metric, along the directions that part the class means. "
                "Unlike the other learners, it takes each class for one cloud, and ignores neighbours.",
            .metric = {"M = V Vᵀ", "V parts the class means, against the spread within classes"},
            .fit = fit_lda};
}

}  // namespace plml
