#include "core/learn/method.h"
#include "core/learn/pairs/map_solver.h"
#include "core/learn/pairs/pair_loss.h"

namespace plml {

namespace {

void fit_lmnn(TrainingRun& run) {
    learn_linear_map(run, 1e-2, [&](double tolerance) {
        return std::make_unique<LmnnLoss>(run.set(), run.settings().k1, tolerance, run.control());
    });
    run.warn_of_small_classes();
}

}  // namespace

MethodSpec lmnn_method() {
    return {
        .name = "lmnn",
        .title = "LMNN",
        .help =
            "Large margin nearest neighbours: one metric that draws each point's targets close, and pushes "
            "all other classes beyond a margin. Global is the same with a few fixed impostors and a penalty.",
        .settings = {"k1", "tol", "max-iterations"},
        .objective = {{"½ ∑_{i j} d²(x_{i}, x_{j})", "pull", {"k1"}},
                      {"½ ∑_{i j k} [1 + d²(x_{i}, x_{j}) − d²(x_{i}, x_{k})]₊", "margins", {"k1"}}},
        .metric = {"M = Lᵀ L", "one metric for the whole space"},
        .fit = fit_lmnn};
}

}  // namespace plml
