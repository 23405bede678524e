#include "core/learn/pipeline.h"

#include "core/base/text.h"
#include "core/learn/kernels/anchor_distances.h"

#include <algorithm>

namespace plml {
namespace {

constexpr int preview_weight_iterations = 30;
constexpr int preview_metric_iterations = 12;

void throw_if_cancelled(const SolverSummary& summary) {
    if (summary.stop == Stop::cancelled) throw Cancelled();
}

}  // namespace

/// One request on its way through the stages. Each stage's key extends the keys of the stages that feed it.
class Pipeline::Run {
public:
    Run(Pipeline& pipeline, const TrainingRequest& request)
        : pipeline_(pipeline), request_(request), settings_(request.settings), control_(request.control) {}

    TrainingResult train() {
        training_.model.settings = settings_;
        prepare_points();
        place_anchors();
        learn_weights();
        if (settings_.method != Method::euclidean) learn_metrics();
        training_.stage = Stage::vote;
        training_.warnings = training_warnings(training_, pipeline_.data_->schema);
        return std::move(training_);
    }

private:
    const TrainingSet& set() const { return *training_.model.training_set; }
    bool has_anchors() const {
        return settings_.method == Method::plml || settings_.method == Method::clustered;
    }

    std::string key_of(Stage stage) const {
        std::string key = "|";
        for (const SettingSpec& spec : setting_specs()) {
            if (spec.stage == stage && setting_applies(spec, settings_.method))
                key += spec.text(spec.get(settings_)) + ",";
        }
        return key;
    }

    /// `place` puts an iterate into a copy of the training so far.
    SolverOptions options_for(Stage stage, double tolerance, int max_iterations,
                              SolverSummary TrainingResult::* summary,
                              std::function<void(Model&, Matrix)> place) {
        training_.stage = stage;
        SolverOptions options{tolerance, max_iterations, {}, control_};
        if (!request_.observer) return options;
        options.observer = [this, stage, summary, place = std::move(place)](const SolverSummary& so_far,
                                                                            const auto& iterate) {
            request_.observer(stage, [&] {
                TrainingResult current = training_;
                current.*summary = so_far;
                place(current.model, iterate());
                return current;
            });
        };
        return options;
    }

    double tolerance(double automatic) const { return settings_.tol > 0 ? settings_.tol : automatic; }
    int iteration_limit(int in_preview) const {
        return request_.preview ? std::min(in_preview, settings_.max_iterations) : settings_.max_iterations;
    }

    /// A preview may read the cache, but what it makes is too rough to go in.
    template <class Value, class Make>
    std::shared_ptr<const Value> solved(StageCache<Value>& cache, const std::string& key, const Make& make) {
        if (!request_.preview) return cache.get(key, make);
        const auto known = cache.find(key);
        return known ? known : std::make_shared<const Value>(make());
    }

    void prepare_points() {
        space_key_ = key_of(Stage::space);
        training_.model.training_set = pipeline_.sets_.get(space_key_, [&] {
            const Dataset& data = *pipeline_.data_;
            require_two_classes(data, pipeline_.rows_);
            Warnings warnings;
            ModelSpace space =
                fit_model_space(data, pipeline_.rows_, settings_.scale, settings_.pca, warnings, control_);
            TrainingSet made = make_training_set(data, pipeline_.rows_, std::move(space), control_);
            append(made.warnings, warnings);
            return made;
        });
        if (settings_.method != Method::euclidean)
            require_training_memory(settings_, set().size(), set().dimensions());
    }

    static void set_anchors(Model& model, Matrix anchors) {
        model.anchors = std::move(anchors);
        model.basis = Matrix::Zero(model.anchors.rows(), model.dimensions() * model.dimensions());
    }

    void place_anchors() {
        anchors_key_ = space_key_;
        if (!has_anchors()) {
            set_anchors(training_.model, set().points().colwise().mean());
            return;
        }
        const Matrix& pinned = request_.pinned_anchors;
        anchors_key_ += key_of(Stage::anchors);
        for (const double value : pinned.reshaped()) anchors_key_ += number_text(value) + ",";
        const auto solution = pipeline_.anchors_.get(anchors_key_, [&] {
            const AnchorProblem problem{set().points(), set().row_numbers, settings_.anchors,
                                        static_cast<std::uint64_t>(settings_.seed),
                                        set().space.to_model(pinned)};
            AnchorSolution found = find_anchors(
                problem, options_for(Stage::anchors, 1e-4, 100, &TrainingResult::anchors,
                                     [](Model& model, Matrix anchors) {
                                         model.weights = std::make_shared<Matrix>(
                                             nearest_anchor_weights(model.training_set->points(), anchors));
                                         set_anchors(model, std::move(anchors));
                                     }));
            throw_if_cancelled(found.summary);
            return found;
        });
        set_anchors(training_.model, solution->anchors);
        training_.anchors = solution->summary;
        training_.pinned_at = solution->pinned_at;
    }

    const SearchResult& neighbours() {
        const int graph_k = settings_.method == Method::plml ? settings_.graph_k : 0;
        const int same = std::max(settings_.k1, graph_k);
        const int other = std::max(settings_.k2, graph_k);
        KnownNeighbours& known = pipeline_.neighbours_;
        if (known.space_key != space_key_ || known.same_class < same || known.other_classes < other) {
            const SearchRequest request{
                .queries = set().points(), .count = other, .same_class = same, .queries_are_points = true};
            known = {space_key_, same, other, set().search->search(request, control_)};
        }
        return known.found;
    }

    void learn_weights() {
        const Matrix& anchors = training_.model.anchors;
        weights_key_ = anchors_key_ + key_of(Stage::graph) + key_of(Stage::weights);
        if (settings_.method != Method::plml) {
            training_.model.weights =
                std::make_shared<Matrix>(nearest_anchor_weights(set().points(), anchors));
            return;
        }
        training_.graph = pipeline_.graphs_.get(space_key_ + key_of(Stage::graph), [&] {
            return build_graph(neighbours(), settings_.graph_k, control_);
        });
        auto& warm = pipeline_.warm_weights_;
        const auto solution = solved(pipeline_.weights_, weights_key_, [&] {
            const bool resume = request_.preview && warm.key == anchors_key_;
            const auto place = [](Model& model, Matrix weights) {
                model.weights = std::make_shared<Matrix>(std::move(weights));
            };
            WeightSolution found = solve_weights(
                {set().points(), anchors, *training_.graph, settings_.lambda1, settings_.lambda2},
                resume ? warm.solution->weights : nearest_anchor_weights(set().points(), anchors),
                options_for(Stage::weights, tolerance(1e-3), iteration_limit(preview_weight_iterations),
                            &TrainingResult::weights, place));
            throw_if_cancelled(found.summary);
            return found;
        });
        warm = {anchors_key_, solution};
        training_.model.weights = {solution, &solution->weights};
        training_.weights = solution->summary;
    }

    void learn_metrics() {
        const std::string triplets_key = space_key_ + key_of(Stage::triplets);
        training_.triplets = pipeline_.triplets_.get(
            triplets_key, [&] { return choose_triplets(neighbours(), settings_.k1, settings_.k2); });
        auto& warm = pipeline_.warm_metrics_;
        const auto stage =
            solved(pipeline_.metrics_, weights_key_ + triplets_key + key_of(Stage::metrics), [&] {
                const bool resume = request_.preview && warm.key == triplets_key &&
                                    warm.solution->triplets == training_.triplets;
                return solve_passes(resume ? warm.solution->solution.multipliers : Vector());
            });
        if (request_.preview || settings_.method == Method::plml) warm = {triplets_key, stage};
        training_.model.basis = stage->solution.basis;
        training_.metrics = stage->solution.summary;
        training_.triplets = stage->triplets;
        training_.triplet_count = stage->triplets->size();
        training_.alpha1 = stage->alpha1;
    }

    MetricStage solve_passes(const Vector& start) {
        const Matrix& points = set().points();
        const Matrix& weights = *training_.model.weights;
        MetricStage stage{.triplets = training_.triplets, .alpha1 = settings_.alpha1};
        if (stage.alpha1 == 0) {
            stage.alpha1 = settings_.alpha1_factor *
                           automatic_alpha1(typical_squared_length(points, *stage.triplets, control_),
                                            points.rows(), weights.cols());
        }
        const SolverOptions options = options_for(
            Stage::metrics, tolerance(1e-2),
            iteration_limit(std::max(3, preview_metric_iterations / settings_.passes)),
            &TrainingResult::metrics, [](Model& model, Matrix basis) { model.basis = std::move(basis); });
        for (int pass = 1;; ++pass) {
            stage.solution = solve_metrics({points, weights, *stage.triplets, stage.alpha1, settings_.alpha2},
                                           pass == 1 ? start : Vector(), options);
            throw_if_cancelled(stage.solution.summary);
            if (pass == settings_.passes || stage.solution.basis.isZero(0)) return stage;
            training_.triplets = stage.triplets = triplets_under(stage.solution.basis, *stage.triplets);
        }
    }

    std::shared_ptr<const Triplets> triplets_under(const Matrix& basis, const Triplets& earlier) const {
        // With the default floor, so that the floor remains a setting that trains nothing.
        const Model learned{.anchors = training_.model.anchors, .basis = basis};
        const SearchRequest request{set().points(), training_.model.weights.get(), settings_.k2, settings_.k1,
                                    true};
        const SearchResult found =
            set().search->under(learned.floored_basis(), control_)->search(request, control_);
        return std::make_shared<Triplets>(choose_triplets(found, settings_.k1, settings_.k2, &earlier));
    }

    Pipeline& pipeline_;
    const TrainingRequest& request_;
    const Settings& settings_;
    const Control& control_;
    TrainingResult training_;
    std::string space_key_;
    std::string anchors_key_;
    std::string weights_key_;
};

Pipeline::Pipeline(std::shared_ptr<const Dataset> data, Rows rows)
    : data_(std::move(data)), rows_(std::move(rows)) {}

TrainingResult Pipeline::train(const TrainingRequest& request) {
    return Run(*this, request).train();
}

}  // namespace plml
