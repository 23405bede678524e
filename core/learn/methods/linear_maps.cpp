#include "core/base/linear_algebra.h"
#include "core/base/system.h"
#include "core/learn/method.h"
#include "core/learn/minimise.h"
#include "core/learn/pair_loss.h"
#include "core/learn/training_run.h"

#include <algorithm>

// NCA and LMNN, which differ only in their loss.

namespace plml {
namespace {

using MakeLoss = std::function<std::unique_ptr<PairLoss>(double tolerance)>;

constexpr int preview_iterations = 6;

Matrix metric_as_row(const Matrix& map) {
    const Matrix metric = product(map.transpose(), map);
    return Vector::Map(metric.data(), metric.size());
}

struct MapSolution {
    Matrix basis;
    SolverSummary summary;
};

class MapSolver {
public:
    MapSolver(PairLoss& loss, Index dimensions, const SolverOptions& options)
        : loss_(loss),
          options_(options),
          d_(dimensions),
          scale_(loss.natural_scale()),
          variables_(Matrix::Identity(d_, d_).reshaped().transpose()) {}

    MapSolution solve() {
        double before = HUGE_VAL;
        for (int iterations = 8; !finished_; iterations = std::min(iterations * 3 / 2, 200)) {
            loss_.refresh(map_of(variables_), options_.control);
            Matrix gradient;
            latest_ = loss_.evaluate(map_of(variables_), gradient);
            const double now = SolverStep{.terms = latest_.terms}.objective();
            gap_ = std::isfinite(before) ? std::min(1.0, loss_.unsettledness(before, now)) : 1;
            before = now;
            record(variables_);
            if (!finished_) run_round(iterations);
        }
        return {metric_as_row(map_of(variables_)), summary_};
    }

private:
    /// The variables start as the identity, so that the library's first step, of length 1, suits any data.
    Matrix map_of(const Vector& variables) const { return scale_ * Matrix::Map(variables.data(), d_, d_); }

    void record(const Vector& variables) {
        const SolverStep step{static_cast<int>(summary_.history.size()), latest_.terms, gap_};
        finished_ = record_step(
            step, [&] { return metric_as_row(map_of(variables)); }, "Learning the metric", options_,
            summary_);
    }

    void run_round(int iterations) {
        const auto objective = [this](const Vector& at, Vector& slopes) {
            options_.control.check();
            Matrix gradient;
            latest_ = loss_.evaluate(map_of(at), gradient);
            slopes = scale_ * Vector::Map(gradient.data(), gradient.size());
            return latest_.minimised;
        };
        variables_ = minimise(objective, variables_, iterations, [this](const Vector& at) {
            record(at);
            return !finished_;
        });
    }

    PairLoss& loss_;
    const SolverOptions& options_;
    Index d_;
    double scale_;
    Vector variables_;
    LossValue latest_;
    double gap_ = 1;
    SolverSummary summary_;
    bool finished_ = false;
};

/// Learns the run's one metric M = LᵀL by L-BFGS, in rounds. The loss chooses its pairs anew before each, and
/// the solver stops once a round has left it settled within the tolerance.
void learn_linear_map(TrainingRun& run, double usual_tolerance, const MakeLoss& make_loss) {
    std::string key = run.set_key();
    for (const Stage stage : {Stage::weights, Stage::triplets, Stage::metrics})
        key += stage_key(run.settings(), stage);
    const auto solution = run.cache<StageCache<MapSolution>>().solved(key, run.request().preview, [&] {
        const TrainingSet& set = run.set();
        require_memory(8.0 * static_cast<double>(set.size() * (7 * set.dimensions() + 200)),
                       "Training with these settings");
        const SolverOptions options = run.begin_stage(
            Stage::metrics, run.tolerance(usual_tolerance), run.iteration_limit(preview_iterations),
            &TrainingResult::metrics, [](Model& model, Matrix basis) { model.basis = std::move(basis); });
        return MapSolver(*make_loss(options.tolerance), set.dimensions(), options).solve();
    });
    TrainingResult& result = run.result();
    result.model.basis = solution->basis;
    result.metrics = solution->summary;
    run.warn_of_iteration_limit("metric", result.metrics);
}

void fit_nca(TrainingRun& run) {
    learn_linear_map(run, 1e-5, [&](double /*tolerance*/) { return std::make_unique<NcaLoss>(run.set()); });
}

void fit_lmnn(TrainingRun& run) {
    learn_linear_map(run, 1e-2, [&](double tolerance) {
        return std::make_unique<LmnnLoss>(run.set(), run.settings().k1, tolerance, run.control());
    });
    run.warn_of_small_classes();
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
