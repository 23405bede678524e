#include "core/learn/plml/checks.h"

#include "core/base/system.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

void warn_of_small_classes(const Model& model, const Schema& schema, Warnings& warnings) {
    std::vector<int> sizes(schema.classes.size());
    for (const int label : model.training_set->labels()) ++sizes[label];
    std::vector<std::string> small;
    for (std::size_t label = 0; label < sizes.size(); ++label) {
        if (sizes[label] == 0 || sizes[label] > model.settings.k1) continue;
        small.push_back(fmt::format("{} ({})", in_quotes(schema.classes[label]),
                                    counted(sizes[label], "distinct point")));
    }
    if (small.empty()) return;
    warnings.push_back(fmt::format("Too small for {}, and so given fewer: class {}.",
                                   counted(model.settings.k1, "target"), listed(small)));
}

void warn_of_iteration_limit(std::string_view solver, const SolverSummary& summary, int limit,
                             Warnings& warnings) {
    // A preview stops sooner on purpose.
    if (summary.stop != Stop::iteration_limit || summary.last().iteration < limit) return;
    warnings.push_back(
        fmt::format("The {} solver reached its limit of {} with a gap of {:.2g}. The model is usable; raise "
                    "max-iterations to refine it.",
                    solver, counted(summary.last().iteration, "iteration"), summary.last().gap));
}

Warnings training_warnings(const TrainingResult& training, const Schema& schema) {
    const Model& model = training.model;
    Warnings warnings;
    if (method_spec(model.settings.method).has_anchors() && model.anchors.rows() < model.settings.anchors) {
        warnings.push_back(fmt::format("Using {} instead of {}: there are no more distinct points.",
                                       counted(model.anchors.rows(), "anchor"), model.settings.anchors));
    }
    if (model.anchors.rows() > model.settings.anchors) {
        warnings.push_back(fmt::format("Using {} instead of {}: so many are pinned.",
                                       counted(model.anchors.rows(), "anchor"), model.settings.anchors));
    }
    warn_of_small_classes(model, schema, warnings);
    warn_of_iteration_limit("weight", training.weights, model.settings.max_iterations, warnings);
    warn_of_iteration_limit("metric", training.metrics, model.settings.max_iterations, warnings);
    if (training.triplet_count == 0) {
        warnings.emplace_back(
            "No class has two distinct points, so there is no triplet to learn from. Using the Euclidean "
            "metric.");
    } else if (!model.has_metrics()) {
        warnings.emplace_back(
            "Every learned metric is 0, so the Euclidean metric is used. Lower k1 (targets) or alpha2 "
            "(pull).");
    }
    return warnings;
}

void require_training_memory(const Settings& settings, Index points, Index dimensions) {
    const auto n = static_cast<double>(points);
    const auto d = static_cast<double>(dimensions);
    const double m = std::min<double>(settings.anchors, n);
    const double impostors = std::min<double>(settings.k2 * settings.passes, n);
    const double neighbours = std::min<double>(std::max({settings.k1, settings.k2, settings.graph_k}), n);
    const double weights = 7 * n * (m + 3);
    const double metrics = 9 * n * settings.k1 * impostors + 8 * m * d * d;
    require_memory(8 * (9 * n * neighbours + std::max(weights, metrics + 2 * n * m)),
                   "Training with these settings");
}

}  // namespace plml
