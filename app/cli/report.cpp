#include "app/cli/commands.h"
#include "app/console.h"
#include "core/base/text.h"
#include "core/data/columns.h"

#include <fmt/format.h>

namespace plml {

void add_scores_by_class(const Confusion& confusion, const std::vector<std::string>& classes, Json& json) {
    for (Index label = 0; label < confusion.counts().rows(); ++label) {
        json["recall"][classes[label]] = confusion.recall(label);
        json["precision"][classes[label]] = confusion.precision(label);
        json["f1"][classes[label]] = confusion.f1(label);
    }
}

std::string scores_by_class_text(const Confusion& confusion, const std::vector<std::string>& classes) {
    constexpr Index most_classes = 30;
    const auto percent = [](double share) {
        return std::isnan(share) ? "-" : fmt::format("{:.1f}%", 100 * share);
    };
    std::string text = fmt::format("{:>10} {:>9} {:>9} {:>9}  Class\n", "Rows", "Recall", "Precision", "F1");
    const Index count = confusion.counts().rows();
    for (Index label = 0; label < std::min(count, most_classes); ++label)
        text += fmt::format("{:>10} {:>9} {:>9} {:>9}  {}\n", confusion.counts().row(label).sum(),
                            percent(confusion.recall(label)), percent(confusion.precision(label)),
                            percent(confusion.f1(label)), printable(classes[label]));
    return count > most_classes
               ? text + fmt::format("--json has the other {} classes.\n", count - most_classes)
               : text;
}

Report::Report(const Project& project)
    : classes_(project.all_classes()), warnings_(project.source.all_warnings()) {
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
                                 counted(std::ssize(columns_of(schema)), "column")));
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

void Report::add_training(const TrainingResult& training, const Schema& schema, const Control& control) {
    const Model& model = training.model;
    add_warnings(training.warnings);

    const ModelSpace& space = model.training_set->space;
    Settings used = model.settings;
    used.anchors = static_cast<int>(model.anchors.rows());
    used.alpha1 = training.alpha1;
    if (space.cosine) used.scale = Scaling::cosine;
    if (used.k == 0) used.k = Classifier(model, control).model().settings.k;
    json_["settings"] = Json(used);
    json_["model"] = {{"points", model.training_set->size()},
                      {"dimensions", model.dimensions()},
                      {"bent", space.bent_columns(schema)},
                      {"weighed", space.weighed}};
    add_line("Model", fmt::format("{} on {} in {}, with {}",
                                  (used.by_hand.replaces(used.method) ? "A metric shaped by hand"
                                                                      : method_title(used.method)),
                                  counted(model.training_set->size(), "distinct point"),
                                  counted(model.dimensions(), "dimension"), counted(used.anchors, "anchor")));
    if (const std::string text = space.adjustments_text(schema, 6); !text.empty())
        add_line("Scaling", text + " --scale standard undoes this.");
    if (model.settings.k == 0) add_line("Voters", fmt::format("{}, chosen on inner folds", used.k));
    if (const auto& rarer = model.training_set->rarer_class; used.threshold > 0 && rarer)
        add_line("Threshold", fmt::format("{} is given from a probability of {}", in_quotes(classes_[*rarer]),
                                          used.threshold));
    add_solver("weights", "Weights", training.weights);
    add_solver("metrics", "Metrics", training.metrics);
    json_["metrics"]["triplets"] = training.triplet_count;
}

void Report::add_score(const Confusion& confusion, double majority, const std::string& remark) {
    json_["test"] = {{"rows", confusion.rows()},
                     {"accuracy", confusion.accuracy()},
                     {"balanced_accuracy", confusion.balanced_accuracy()},
                     {"majority_rate", majority}};
    add_scores_by_class(confusion, classes_, json_["test"]);
    add_line("Accuracy", fmt::format("{:.2f}% on {} {}", 100 * confusion.accuracy(),
                                     counted(confusion.rows(), "row"), remark));
    add_line("", fmt::format("The commonest class alone gives {:.2f}%. The mean recall is {:.2f}%.",
                             100 * majority, 100 * confusion.balanced_accuracy()));
    add_text(scores_by_class_text(confusion, classes_));
    add_warnings(below_majority_warning(confusion.accuracy(), majority));
}

void Report::add_test_score(const Project& project, std::span<const int> labels,
                            std::span<const int> predicted) {
    if (labels.empty()) {
        json_["test"] = nullptr;
        add_line("Accuracy", project.holdout > 0 ? "not measured: no row could be held out"
                                                 : "not measured: give --test FILE or --holdout 0.25");
    } else {
        Confusion confusion(std::ssize(classes_));
        confusion.add(labels, predicted);
        add_score(confusion, majority_rate(gather(project.data->labels, project.training_rows()), labels),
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
    json_["warnings"] = Json::array();
    for (const Message& warning : warnings_) json_["warnings"].push_back(with_flags(warning));
    print(json ? json_text(json_, 2) + "\n" : text_);
}

}  // namespace plml
