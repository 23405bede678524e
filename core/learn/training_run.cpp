#include "core/learn/training_run.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace plml {

TrainingRun::TrainingRun(const TrainingRequest& request, const Schema& schema,
                         std::shared_ptr<const TrainingSet> set, std::string set_key, MethodCaches& caches)
    : request_(request), schema_(schema), set_key_(std::move(set_key)), caches_(caches) {
    result_.model = {.settings = request.settings,
                     .anchors = set->points().colwise().mean(),
                     .weights = std::make_shared<Matrix>(Matrix::Ones(set->size(), 1)),
                     .basis = Matrix::Zero(1, set->dimensions() * set->dimensions())};
    result_.model.training_set = std::move(set);
}

bool TrainingRun::take_hand_metrics() {
    Model& model = result_.model;
    if (!model.is_by_hand()) return false;
    model.basis.resize(model.anchors.rows(), 4);
    for (Index l = 0; l < model.anchors.rows(); ++l)
        model.basis.row(l) = settings().by_hand.at(l).metric().reshaped().transpose();
    return true;
}

SolverOptions TrainingRun::begin_stage(Stage stage, double tolerance, int max_iterations,
                                       SolverSummary TrainingResult::* summary,
                                       std::function<void(Model&, Matrix)> place) {
    result_.stage = stage;
    SolverOptions options{tolerance, max_iterations, {}, control()};
    if (!request_.observer) return options;
    options.observer = [this, stage, summary, place = std::move(place)](const SolverSummary& so_far,
                                                                        const auto& iterate) {
        request_.observer(stage, [&] {
            TrainingResult current = result_;
            current.*summary = so_far;
            place(current.model, iterate());
            return current;
        });
    };
    return options;
}

void TrainingRun::warn_of_small_classes() {
    std::vector<int> sizes(schema_.classes.size());
    for (const int label : set().labels()) ++sizes[label];
    std::vector<std::string> small;
    for (std::size_t label = 0; label < sizes.size(); ++label) {
        if (sizes[label] == 0 || sizes[label] > settings().k1) continue;
        small.push_back(fmt::format("{} ({})", in_quotes(schema_.classes[label]),
                                    counted(sizes[label], "distinct point")));
    }
    if (small.empty()) return;
    result_.warnings.emplace_back(fmt::format("Too small for {}, and so given fewer: class {}.",
                                              counted(settings().k1, "target"), listed(small)));
}

void TrainingRun::warn_of_iteration_limit(std::string_view solver, const SolverSummary& summary) {
    // A preview stops sooner on purpose.
    if (summary.stop != Stop::iteration_limit || summary.last().iteration < settings().max_iterations) return;
    result_.warnings.emplace_back(
        fmt::format("The {} solver reached its limit of {} with a gap of {:.2g}. The model is usable; raise "
                    "max-iterations to refine it.",
                    solver, counted(summary.last().iteration, "iteration"), summary.last().gap));
}

std::string stage_key(const Settings& settings, Stage stage) {
    std::string key = "|";
    for (const SettingSpec& spec : setting_specs()) {
        if (spec.stage == stage && setting_applies(spec, settings.method))
            key += spec.text(spec.get(settings)) + ",";
    }
    return key;
}

}  // namespace plml
