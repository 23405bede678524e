#include "core/learn/kernels/neighbour_kernels.h"
#include "core/learn/method.h"
#include "core/learn/plml/stages.h"

namespace plml {

namespace {

void fit_plml(TrainingRun& run) {
    PlmlStages stages(run);
    stages.place_anchors();
    stages.learn_weights();
    stages.learn_metrics();
}

Matrix interpolated_weights(const Model& model, const Matrix& queries, const Control& control) {
    const int count = model.settings.query_weights == QueryWeights::smooth ? blended_points + 1 : 1;
    const NeighbourTable nearest = model.training_set->search->nearest(queries, count, control);
    return blend_weights(nearest, *model.weights);
}

}  // namespace

MethodSpec plml_method() {
    return {.name = "plml",
            .title = "PLML",
            .help = "A smooth mix of the anchors' learned metrics.",
            .settings = {"anchors", "graph-k", "lambda1", "lambda2", "query-weights", "k1", "k2", "alpha1",
                         "alpha1-factor", "alpha2", "passes", "floor", "tol", "max-iterations"},

            .fit = fit_plml,
            .weights_at = interpolated_weights};
}

}  // namespace plml
