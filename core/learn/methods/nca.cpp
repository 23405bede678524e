#include "core/learn/method.h"
#include "core/learn/pairs/map_solver.h"
#include "core/learn/pairs/pair_loss.h"

namespace plml {

namespace {

void fit_nca(TrainingRun& run) {
    learn_linear_map(run, 1e-5, [&](double /*tolerance*/) { return std::make_unique<NcaLoss>(run.set()); });
}

}  // namespace

MethodSpec nca_method() {
    return {.name = "nca",
            .title = "NCA",
            .help =
                "Neighbourhood components analysis: one metric, under which a point most likely picks a "
                "neighbour of its own class. It uses chances where LMNN uses margins.",
            .settings = {"tol", "max-iterations"},
            .objective = {{"∑_{i} (1 − ∑_{j ∈ class(i)} p_{i j}),   p_{i j} ∝ exp(−‖L x_{i} − L x_{j}‖²)",
                           "expected errors"}},
            .metric = {"M = Lᵀ L", "one metric for the whole space"},
            .fit = fit_nca};
}

}  // namespace plml
