#include "app/cli/report.h"

#include "app/console.h"
#include "core/base/text.h"
#include "core/evaluate/scores.h"

#include <fmt/core.h>

namespace plml {

Report::Report(const Project& project) : warnings_(project.source.all_warnings()) {
    const Dataset& data = *project.data;
    const Schema& schema = data.schema;
    Json classes = Json::object();

    const std::vector<int> sizes = data.class_sizes();
    for (std::size_t label = 0; label < sizes.size(); ++label) classes[schema.classes[label]] = sizes[label];
    Json features = Json::array();
    const std::vector<FeatureSummary> summaries = summarise_features(data.values, data.all_rows());
    for (std::size_t j = 0; j < summaries.size(); ++j) {
        features.push_back({{"name", schema.features[j].name()},
                            {"missing", summaries[j].missing},
                            {"mean", summaries[j].mean},
                            {"min", summaries[j].low},
                            {"max", summaries[j].high}});
    }
    json_["data"] = {{"rows", data.size()},
                     {"label", schema.label},
                     {"classes", classes},
                     {"features", features},
                     {"notes", project.source.notes}};

    add_line("Data", fmt::format("{}: {}, {}", project.source.title, counted(data.size(), "row"),
                                 counted(data.dimensions(), "feature")));
    for (const std::string& note : project.source.notes) add_line("", note);
    add_line("Classes", class_list(data, 12));
}

void Report::add_line(std::string_view heading, const std::string& text) {
    text_ += fmt::format("{:<10}{}\n", heading, text);
}

void Report::add_solver(const std::string& key, std::string_view heading, const SolverSummary& summary) {
    const SolverStep last = summary.last();
    json_[key] = {{"objective", last.objective()},
                  {"gap", last.gap},
                  {"iterations", last.iteration},
                  {"stop", summary.history.empty() ? "not run" : stop_name(summary.stop)}};
    if (summary.history.empty()) return;
    add_line(heading, fmt::format("objective {:.6g}, gap {:.2g}, {} after {}", last.objective(), last.gap,
                                  stop_name(summary.stop), counted(last.iteration, "iteration")));
}

void Report::add_training(const TrainingResult& training) {
    const Model& model = training.model;
    add_warnings(training.warnings);

    Settings used = model.settings;
    used.anchors = static_cast<int>(model.anchors.rows());
    used.alpha1 = training.alpha1;
    json_["settings"] = settings_json(used);
    json_["model"] = {{"points", model.training_set->size()}, {"dimensions", model.dimensions()}};
    add_line("Model", fmt::format("{} on {} in {}, with {}", method_title(used.method),
                                  counted(model.training_set->size(), "distinct point"),
                                  counted(model.dimensions(), "dimension"), counted(used.anchors, "anchor")));
    add_solver("weights", "Weights", training.weights);
    add_solver("metrics", "Metrics", training.metrics);
    json_["metrics"]["triplets"] = training.triplet_count;
}

void Report::add_score(Index rows, double accuracy, const std::string& remark) {
    json_["test"] = {{"rows", rows}, {"accuracy", accuracy}};
    add_line("Accuracy", fmt::format("{:.2f}% on {} {}", 100 * accuracy, counted(rows, "row"), remark));
}

void Report::add_test_score(const Project& project, std::span<const int> labels,
                            std::span<const int> predicted) {
    if (labels.empty()) {
        json_["test"] = nullptr;
        add_line("Accuracy", "not measured: give --test FILE or --holdout 0.25");
    } else {
        add_score(std::ssize(labels), accuracy_of(labels, predicted),
                  project.test ? "for testing" : "held out");
    }
}

void Report::print_as(bool json) {
    if (json_.contains("seconds")) {
        std::vector<std::string> times;
        for (const auto& [activity, seconds] : json_["seconds"].items())
            times.push_back(fmt::format("{} {:.3f}", activity, seconds.get<double>()));
        add_line("Seconds", joined(times, ", "));
    }
    print_warnings(warnings_);
    json_["warnings"] = warnings_;
    print(json ? json_text(json_, 2) + "\n" : text_);
}

}  // namespace plml
