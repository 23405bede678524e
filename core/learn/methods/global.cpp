#include "core/learn/method.h"
#include "core/learn/plml/stages.h"

namespace plml {

namespace {

void fit_global(TrainingRun& run) {
    if (!run.take_hand_metrics()) PlmlStages(run).learn_metrics();
}

}  // namespace

MethodSpec global_method() {
    return {.name = "global",
            .title = "Global",
            .help = "One learned metric for the whole space.",
            .settings = {"k1", "k2", "alpha1", "alpha1-factor", "alpha2", "passes", "floor", "tol",
                         "max-iterations"},

            .fit = fit_global};
}

}  // namespace plml
