#include "core/base/system.h"
#include "core/base/text.h"
#include "core/learn/kernels/neighbour_kernels.h"
#include "core/learn/method.h"
#include "core/learn/plml/anchors.h"
#include "core/learn/plml/metric_solver.h"
#include "core/learn/plml/weight_solver.h"
#include "core/learn/training_run.h"

#include <fmt/format.h>

#include <algorithm>

// PLML, and the methods that leave out some or all of its stages: Clustered, Global and Euclidean.

namespace plml {
namespace {

/// What the user should know about a finished training.
void add_warnings(TrainingRun& run) {
    const TrainingResult& training = run.result();
    const Model& model = training.model;
    Warnings& warnings = run.result().warnings;
    if (method_spec(model.settings.method).has_anchors() && model.anchors.rows() < model.settings.anchors) {
        warnings.emplace_back(fmt::format("Using {} instead of {}: there are no more distinct points.",
                                          counted(model.anchors.rows(), "anchor"), model.settings.anchors));
    }
    if (model.anchors.rows() > model.settings.anchors) {
        warnings.emplace_back(fmt::format("Using {} instead of {}: so many are pinned.",
                                          counted(model.anchors.rows(), "anchor"), model.settings.anchors));
    }
    run.warn_of_small_classes();
    run.warn_of_iteration_limit("weight", training.weights);
    run.warn_of_iteration_limit("metric", training.metrics);
    if (training.triplet_count == 0) {
        warnings.emplace_back(
            "No class has two distinct points, so there is no triplet to learn from. Using the Euclidean "
            "metric.");
    } else if (!model.has_metrics()) {
        warnings.emplace_back(
            "Every learned metric is 0, so the Euclidean metric is used. Lower k1 (targets) or alpha2 "
            "(pull).");
    }
}

/// Throws InputError if training on so many points would not fit in memory.
void require_training_memory(const Settings& settings, Index points, Index dimensions) {
    const auto n = static_cast<double>(points);
    const auto d = static_cast<double>(dimensions);
    const double m = std::min<double>(settings.anchors, n);
    const double impostors = std::min<double>(settings.k2 * settings.passes, n);
    const double neighbours = std::min<double>(std::max({settings.k1, settings.k2, settings.graph_k}), n);
    const double weights = 7 * n * (m + 3);
    const double metrics = 9 * n * settings.k1 * impostors + 8 * m * d * d;
    require_memory(8 * (9 * n * neighbours + std::max(weights, metrics + 3 * n * m)),
                   "Training with these settings");
}

constexpr double anchor_tolerance = 1e-4;
constexpr double weight_tolerance = 1e-3;
constexpr double metric_tolerance = 1e-2;
constexpr int most_anchor_iterations = 100;

/// In many dimensions each one takes long, with an eigen-solve for every anchor.
int preview_metric_iterations(Index dimensions) {
    if (dimensions <= 8) return 12;
    return dimensions <= 32 ? 6 : 3;
}

void set_anchors(Model& model, Matrix anchors) {
    model.anchors = std::move(anchors);
    model.basis = Matrix::Zero(model.anchors.rows(), model.dimensions() * model.dimensions());
}

void set_weights(Model& model, Matrix weights) {
    model.weights = std::make_shared<Matrix>(std::move(weights));
}

struct MetricStage {
    struct Pass {
        std::shared_ptr<const Triplets> triplets;
        Vector multipliers;
    };
    std::vector<Pass> passes;
    Matrix basis;
    SolverSummary summary;
    double alpha1 = 0;
};

struct PlmlCaches {
    /// The latest solution of a stage, for a preview to start from if it has the same key.
    template <class Solution>
    struct WarmStart {
        std::string key;
        std::shared_ptr<const Solution> solution;
    };

    /// The latest neighbours, which serve any request for as many or fewer.
    struct KnownNeighbours {
        std::string set_key;
        int same_class = 0;
        int other_classes = 0;
        SearchResult found;
    };

    KnownNeighbours neighbours;
    // Room for the three methods that share these stages, and one more setting.
    StageCache<AnchorSolution> anchors{4};
    StageCache<Graph> graphs{1};
    StageCache<WeightSolution> weights{4};
    StageCache<Triplets> triplets{1};
    StageCache<MetricStage> metrics{4};
    WarmStart<WeightSolution> warm_weights;
    WarmStart<MetricStage> warm_metrics;
};

/// The stages of PLML. A method runs those that it has, in this order. Each is taken from a cache if its
/// inputs are unchanged, and its key extends the keys of the stages that feed it.
class PlmlStages {
public:
    /// Throws InputError if the stages would not fit in memory.
    explicit PlmlStages(TrainingRun& run)
        : run_(run),
          settings_(run.settings()),
          set_(run.set()),
          result_(run.result()),
          caches_(run.cache<PlmlCaches>()),
          anchors_key_(run.set_key()) {
        require_training_memory(settings_, set_.size(), set_.dimensions());
    }

    void place_anchors() {
        const Matrix& pinned = run_.request().pinned_anchors;
        anchors_key_ += stage_key(settings_, Stage::anchors);
        const Matrix& known = run_.request().known_anchors;
        for (const Matrix* given : {&pinned, &known}) {
            anchors_key_ += "|";
            for (const double value : given->reshaped()) anchors_key_ += number_text(value) + ",";
        }
        const auto solution = caches_.anchors.get(anchors_key_, [&] {
            const AnchorProblem problem{set_.points(),
                                        set_.row_numbers,
                                        settings_.anchors,
                                        static_cast<std::uint64_t>(settings_.seed),
                                        set_.space.to_model(pinned),
                                        known};
            const auto place = [](Model& model, Matrix anchors) {
                set_weights(model, nearest_anchor_weights(model.training_set->points(), anchors));
                set_anchors(model, std::move(anchors));
            };
            return find_anchors(problem,
                                run_.begin_stage(Stage::anchors, anchor_tolerance, most_anchor_iterations,
                                                 &TrainingResult::anchors, place));
        });
        set_anchors(result_.model, solution->anchors);
        result_.anchors = solution->summary;
        result_.pinned_at = solution->pinned_at;
    }

    /// In place of `learn_weights`: each point's weight is wholly on its nearest anchor.
    void assign_points_to_anchors() {
        set_weights(result_.model, nearest_anchor_weights(set_.points(), result_.model.anchors));
    }

    void learn_weights() {
        const Matrix& anchors = result_.model.anchors;
        const bool preview = run_.request().preview;
        result_.graph = caches_.graphs.get(run_.set_key() + stage_key(settings_, Stage::graph), [&] {
            return build_graph(neighbours(), settings_.graph_k, run_.control());
        });
        auto& warm = caches_.warm_weights;
        const auto solution = caches_.weights.solved(weights_key(), preview, [&] {
            const bool resume = starts_warm() && warm.key == anchors_key_;
            const Matrix cold;
            // On few points FISTA is quick too, and its many small steps make a smoother playback.
            const WeightSteps steps = set_.size() < 500 ? WeightSteps::fista : WeightSteps::relaxation;
            return solve_weights(
                {set_.points(), anchors, *result_.graph, settings_.lambda1, settings_.lambda2},
                resume ? warm.solution->weights : cold,
                run_.begin_stage(Stage::weights, run_.tolerance(weight_tolerance),
                                 run_.iteration_limit(steps == WeightSteps::fista ? 30 : 10),
                                 &TrainingResult::weights, set_weights),
                steps);
        });
        warm = {anchors_key_, solution};
        result_.model.weights = {solution, &solution->weights};
        result_.weights = solution->summary;
    }

    void learn_metrics() {
        const bool preview = run_.request().preview;
        const std::string triplets_key = run_.set_key() + stage_key(settings_, Stage::triplets);
        result_.triplets = caches_.triplets.get(triplets_key, [&] {
            return choose_triplets(neighbours(), settings_.k1, settings_.k2, run_.control());
        });
        auto& warm = caches_.warm_metrics;
        const std::string key = weights_key() + triplets_key + stage_key(settings_, Stage::metrics);
        const auto stage = caches_.metrics.solved(key, preview, [&] {
            return solve_passes(starts_warm() && warm.key == run_.set_key() ? warm.solution.get() : nullptr);
        });
        if (preview || !run_.request().baseline) warm = {run_.set_key(), stage};
        result_.model.basis = stage->basis;
        result_.metrics = stage->summary;
        result_.triplets = stage->passes.back().triplets;
        result_.triplet_count = result_.triplets->size();
        result_.alpha1 = stage->alpha1;
        add_warnings(run_);
    }

private:
    bool starts_warm() const { return run_.request().preview || run_.request().warm; }

    std::string weights_key() const {
        return anchors_key_ + stage_key(settings_, Stage::graph) + stage_key(settings_, Stage::weights);
    }

    const SearchResult& neighbours() {
        const int graph_k = method_spec(settings_.method).reads("graph-k") ? settings_.graph_k : 0;
        const int same = std::max(settings_.k1, graph_k);
        const int other = std::max(settings_.k2, graph_k);
        PlmlCaches::KnownNeighbours& known = caches_.neighbours;
        if (known.set_key != run_.set_key() || known.same_class < same || known.other_classes < other) {
            const SearchRequest request{
                .queries = set_.points(), .count = other, .same_class = same, .queries_are_points = true};
            known = {run_.set_key(), same, other, set_.search->search(request, run_.control())};
        }
        return known.found;
    }

    /// Each pass starts from the same pass of `earlier`, if there is one, or else from the pass before.
    MetricStage solve_passes(const MetricStage* earlier) {
        const Matrix& points = set_.points();
        const Matrix& weights = *result_.model.weights;
        MetricStage stage{.alpha1 = settings_.alpha1};
        if (stage.alpha1 == 0) {
            stage.alpha1 = settings_.alpha1_factor *
                           automatic_alpha1(typical_squared_length(points, *result_.triplets, run_.control()),
                                            points.rows(), weights.cols());
        }
        const SolverOptions options = run_.begin_stage(
            Stage::metrics, run_.tolerance(metric_tolerance),
            run_.iteration_limit(std::max(3, preview_metric_iterations(points.cols()) / settings_.passes)),
            &TrainingResult::metrics, [](Model& model, Matrix basis) { model.basis = std::move(basis); });
        for (std::size_t pass = 0;; ++pass) {
            const Triplets& triplets = *result_.triplets;
            const MetricStage::Pass* last = pass > 0 ? &stage.passes.back() : nullptr;
            if (earlier && pass < earlier->passes.size()) last = &earlier->passes[pass];
            MetricSolution solution = solve_metrics(
                {points, weights, triplets, stage.alpha1, settings_.alpha2, settings_.rank},
                last ? carried_over(last->multipliers, *last->triplets, triplets) : Vector(), options);
            stage.passes.push_back({result_.triplets, std::move(solution.multipliers)});
            stage.basis = std::move(solution.basis);
            stage.summary = std::move(solution.summary);
            if (std::ssize(stage.passes) == settings_.passes || stage.basis.isZero(0)) return stage;
            result_.triplets = triplets_under(stage.basis, triplets);
        }
    }

    std::shared_ptr<const Triplets> triplets_under(const Matrix& basis, const Triplets& earlier) const {
        // With the default floor, so that the floor remains a setting that trains nothing.
        const Model learned{.anchors = result_.model.anchors, .basis = basis};
        const SearchRequest request{.queries = set_.points(),
                                    .weights = result_.model.weights.get(),
                                    .count = settings_.k2,
                                    .same_class = settings_.k1,
                                    .queries_are_points = true};
        const SearchResult found =
            set_.search->under(learned.floored_basis(), run_.control())->search(request, run_.control());
        return std::make_shared<Triplets>(
            choose_triplets(found, settings_.k1, settings_.k2, run_.control(), &earlier));
    }

    TrainingRun& run_;
    const Settings& settings_;
    const TrainingSet& set_;
    TrainingResult& result_;
    PlmlCaches& caches_;
    std::string anchors_key_;
};

void fit_global(TrainingRun& run) {
    if (!run.take_hand_metrics()) PlmlStages(run).learn_metrics();
}

void fit_clustered(TrainingRun& run) {
    PlmlStages stages(run);
    stages.place_anchors();
    stages.assign_points_to_anchors();
    if (!run.take_hand_metrics()) stages.learn_metrics();
}

Matrix all_on_nearest_anchor(const Model& model, const Matrix& queries, const Control& /*control*/) {
    return nearest_anchor_weights(queries, model.anchors);
}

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

MethodSpec euclidean_method() {
    return {.name = "euclidean",
            .title = "Euclidean",
            .help = "Plain distance: nothing is learned.",

            .fit = [](TrainingRun&) {}};
}

MethodSpec global_method() {
    return {.name = "global",
            .title = "Global",
            .help = "One learned metric for the whole space.",
            .settings = {"k1", "k2", "alpha1", "alpha1-factor", "alpha2", "passes", "rank", "floor", "tol",
                         "max-iterations"},
            .fit = fit_global};
}

MethodSpec clustered_method() {
    return {.name = "clustered",
            .title = "Clustered",
            .help = "One learned metric for each anchor's cluster, with hard borders between them.",
            .settings = {"anchors", "k1", "k2", "alpha1", "alpha1-factor", "alpha2", "passes", "rank",
                         "floor", "tol", "max-iterations"},
            .fit = fit_clustered,
            .weights_at = all_on_nearest_anchor};
}

MethodSpec plml_method() {
    return {.name = "plml",
            .title = "PLML",
            .help = "A smooth mix of the anchors' learned metrics.",
            .settings = {"anchors", "graph-k", "lambda1", "lambda2", "query-weights", "k1", "k2", "alpha1",
                         "alpha1-factor", "alpha2", "passes", "rank", "floor", "tol", "max-iterations"},
            .fit = fit_plml,
            .weights_at = interpolated_weights};
}

}  // namespace plml
