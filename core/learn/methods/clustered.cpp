#include "core/learn/method.h"
#include "core/learn/plml/anchors.h"
#include "core/learn/plml/stages.h"

namespace plml {

namespace {

void fit_clustered(TrainingRun& run) {
    PlmlStages stages(run);
    stages.place_anchors();
    stages.assign_points_to_anchors();
    if (!run.take_hand_metrics()) stages.learn_metrics();
}

Matrix all_on_nearest_anchor(const Model& model, const Matrix& queries, const Control& /*control*/) {
    return nearest_anchor_weights(queries, model.anchors);
}

}  // namespace

MethodSpec clustered_method() {
    return {.name = "clustered",
            .title = "Clustered",
            .help = "One learned metric for each anchor's cluster, with hard borders between them.",
            .settings = {"anchors", "k1", "k2", "alpha1", "alpha1-factor", "alpha2", "passes", "floor", "tol",
                         "max-iterations"},

            .fit = fit_clustered,
            .weights_at = all_on_nearest_anchor};
}

}  // namespace plml
