#include "app/cli/report.h"

#include "app/console.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/io/export/tables.h"
#include "core/io/storage/project_file.h"

#include <fmt/core.h>

#include <filesystem>

namespace plml {
namespace {

void require_no_input(const std::string& path, const std::vector<std::string>& inputs) {
    for (const std::string& input : inputs) {
        std::error_code absent;
        if (std::filesystem::is_regular_file(path, absent) &&
            std::filesystem::equivalent(path, input, absent))
            throw InputError(
                fmt::format("Writing {} would replace an input. Choose another name.", printable(path)));
    }
}

}  // namespace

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

Model Report::add_training(Saved saved, const CommandArguments& arguments, const Control& control) {
    const Project& project = saved.project;
    const Stopwatch watch;
    saved.training = std::make_shared<TrainingResult>(train_project(project, control));
    add_seconds("train", watch.seconds());
    const TrainingResult& training = *saved.training;
    const Model& model = training.model;
    add_warnings(training.warnings);

    Settings used = project.settings;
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

    if (!arguments.model.empty()) save_project(saved, arguments.model, control);
    if (!arguments.export_folder.empty())
        export_model(model, project.data->schema, arguments.export_folder, control);
    return model;
}

void Report::add_score(Index rows, double accuracy, const std::string& remark) {
    json_["test"] = {{"rows", rows}, {"accuracy", accuracy}};
    add_line("Accuracy", fmt::format("{:.2f}% on {} {}", 100 * accuracy, counted(rows, "row"), remark));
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

void require_safe_output(const std::string& path, const std::vector<std::string>& inputs) {
    if (path.empty()) return;
    require_no_input(path, inputs);
    require_writable(path);
}

void require_safe_outputs(const CommandArguments& arguments) {
    const OpenRequest& open = arguments.open;
    require_safe_output(arguments.model,
                        {open.path.ends_with(".plml") ? "" : open.path, open.test_path, open.anchors_path});
    const std::vector<std::string> inputs{open.path, open.test_path, open.anchors_path};
    require_safe_output(arguments.report, inputs);
    if (arguments.export_folder.empty()) return;
    for (const char* name : model_table_names)
        require_no_input(model_table_path(arguments.export_folder, name), inputs);
}

}  // namespace plml
