#include "core/base/linear_algebra.h"
#include "core/base/parallel.h"
#include "core/learn/kernels/neighbour_kernels.h"
#include "core/learn/method.h"

#include <algorithm>

namespace plml {

namespace {

/// Hastie and Tibshirani's M = W^−½ (W^−½ B W^−½ + I) W^−½, from the covariances within and between the
/// classes of the max(50, n/5) nearest points, under tricube weights.
class Neighbourhood {
public:
    explicit Neighbourhood(const TrainingSet& set)
        : set_(set),
          stride_(block_count(set.size(), most_points_of_own_metrics)),
          finder_(set.points()(Eigen::seq(0, Eigen::indexing::last, stride_), Eigen::indexing::all),
                  std::min(set.size(), std::max<Index>(50, set.size() / stride_ / 5))) {}

    Matrix metric_at(const Vector& query) {
        // A few points cannot show the spread in every direction, and the smallest would decide everything.
        constexpr double least_variance = 1e-2;
        finder_.find(query, near_, weights_);
        const Index count = std::ssize(near_);
        if (count == 0) return Matrix::Identity(query.size(), query.size());

        Matrix points(count, query.size());
        labels_.resize(count);

        for (Index i = 0; i < count; ++i) {
            near_[i] *= static_cast<int>(stride_);
            labels_[i] = set_.labels()[near_[i]];
            for (Index a = 0; a < query.size(); ++a) points(i, a) = set_.points()(near_[i], a);
        }
        const auto [within, between] = class_scatter(std::move(points), labels_, weights_, set_.classes);
        // Without any spread within the classes, that between them sets the scale.
        const Matrix white = whitening(
            within + 1e-9 * between.trace() * Matrix::Identity(query.size(), query.size()), least_variance);
        const Matrix inverse = product(white.transpose(), white);
        const Matrix metric = product(product(inverse, between), inverse) + inverse;
        return metric + Matrix::Identity(query.size(), query.size()) * (1e-9 * metric.trace());
    }

private:
    const TrainingSet& set_;
    /// Among many points, an even sample shows the same spread.
    Index stride_;
    BallFinder finder_;
    std::vector<int> near_;
    std::vector<int> labels_;
    std::vector<double> weights_;
};

Matrix discriminant_metrics(const Model& model, const Matrix& queries, const Control& control) {
    const Index d = queries.cols();
    const Matrix tame = within_reach(queries);
    Matrix metrics(queries.rows(), d * d);
    parallel_blocks(queries.rows(), 64, control.silent(), "", [&](Index begin, Index end) {
        Neighbourhood neighbourhood(*model.training_set);
        for (Index i = begin; i < end; ++i) {
            control.check();
            metrics.row(i) = Vector::Map(neighbourhood.metric_at(tame.row(i)).data(), d * d);
        }
    });
    return metrics;
}

}  // namespace

MethodSpec dann_method() {
    return {.name = "dann",
            .title = "DANN",
            .help =
                "Discriminant adaptive nearest neighbours: an LDA of each query's own neighbourhood. It is "
                "local, as PLML is, but trains nothing, and so answers slowly.",
            .metric = {"M(q) = W⁻¹ B W⁻¹ + W⁻¹", "the spread within (W) and between (B) the classes near q"},
            .fit = [](TrainingRun&) {},
            .metrics_at = discriminant_metrics};
}

}  // namespace plml
