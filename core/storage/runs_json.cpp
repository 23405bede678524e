#include "core/storage/runs_json.h"

#include "core/evaluate/comparison.h"
#include "core/evaluate/yardsticks.h"

namespace plml {
namespace {

Json outcome_json(const Outcome& outcome, ArrayWriter& arrays) {
    const Difference gain = outcome.plml_gain.value_or(Difference());
    return {{"confusion", arrays.array(outcome.confusion.counts())},
            {"predicted", arrays.list(outcome.answers.classes)},
            {"probabilities", arrays.array(outcome.answers.probabilities)},
            {"figures", arrays.copy(Matrix{{outcome.seconds, outcome.auc, outcome.score, gain.estimate,
                                            gain.low, gain.high}})}};
}

Json comparison_json(const MethodComparison& comparison, ArrayWriter& arrays) {
    Json methods = Json::object();
    for (const MethodResult& result : comparison.methods)
        (methods[std::string(result.name)] = outcome_json(result, arrays))["settings"] = result.settings;
    Json others = Json::object();
    for (const Outcome& outcome : comparison.yardsticks)
        others[std::string(outcome.name)] = outcome_json(outcome, arrays);
    const ComparisonOptions& options = comparison.options;
    return {{"on_test_rows", options.on_test_rows},
            {"folds", options.folds},
            {"repeats", options.repeats},
            {"tune", options.tune},
            {"classes", comparison.classes},
            {"rows", arrays.list(comparison.rows)},
            {"labels", arrays.list(comparison.labels)},
            {"methods", methods},
            {"yardsticks", others},
            {"unfairness", comparison.unfairness},
            {"majority_rate", comparison.majority_rate},
            {"warnings", comparison.warnings}};
}

Outcome read_outcome(std::string_view name, std::string_view title, const Json& json,
                     const MethodComparison& comparison, const ArrayReader& arrays) {
    const Index classes = std::ssize(comparison.classes);
    const Index rows = std::ssize(comparison.rows);
    Outcome result{.name = name,
                   .title = title,
                   .confusion = Confusion(arrays.shaped(json.at("confusion"), classes, classes)),
                   .answers = {arrays.list(json.at("predicted"), 0, classes),
                               arrays.shaped(json.at("probabilities"), rows, classes)}};

    const Matrix figures = arrays.array(json.at("figures"));
    const Matrix& counts = result.confusion.counts();
    require_consistent(figures.rows() == 1 && figures.cols() == 6 &&
                           std::ssize(result.answers.classes) == rows && counts.minCoeff() >= 0 &&
                           counts.sum() >= 1 && counts.sum() < 1e12,
                       "A compared method");
    result.seconds = figures(0, 0);
    result.auc = figures(0, 1);
    result.score = figures(0, 2);
    if (name != method_name(Method::plml)) result.plml_gain = {figures(0, 3), figures(0, 4), figures(0, 5)};
    return result;
}

MethodComparison read_comparison(const Json& json, const ArrayReader& arrays) {
    MethodComparison comparison{
        .options = {json.at("on_test_rows"), json.at("folds"), json.at("repeats"), json.at("tune"), {}, {}},
        .classes = json.at("classes"),
        .rows = arrays.list(json.at("rows"), -(1 << 30), 1 << 30),
        .unfairness = json.at("unfairness"),
        .majority_rate = json.at("majority_rate"),
        .warnings = json.at("warnings")};
    comparison.labels = arrays.list(json.at("labels"), 0, std::ssize(comparison.classes));
    for (const auto& [name, result] : json.at("methods").items())
        comparison.options.methods.insert(Json(name).get<Method>());
    require_consistent(
        comparison.options.methods.contains(Method::plml) && !comparison.rows.empty() &&
            comparison.labels.size() == comparison.rows.size() &&
            std::ssize(comparison.classes) <= limits::classes + 1 &&
            (comparison.unfairness.empty() ||
             (!comparison.warnings.empty() && comparison.warnings.front().text == comparison.unfairness)),
        "A comparison");
    for (const Method method : comparison.options.methods) {
        const Json& entry = json.at("methods").at(method_name(method));
        comparison.methods.push_back(
            {read_outcome(method_name(method), method_title(method), entry, comparison, arrays), method,
             entry.at("settings")});
        require_consistent(!comparison.methods.back().settings.empty(), "A compared method");
    }
    for (const Yardstick& yardstick : yardsticks) {
        if (const Json& others = json.at("yardsticks"); others.contains(yardstick.name))
            comparison.yardsticks.push_back(
                read_outcome(yardstick.name, yardstick.title, others.at(yardstick.name), comparison, arrays));
    }
    comparison.score = comparison.methods.front().settings.front().score;
    return comparison;
}

}  // namespace

Json runs_json(const std::vector<Run>& runs, ArrayWriter& arrays) {
    Json list = Json::array();
    for (const Run& run : runs) {
        Json anchors = Json::array();
        for (const auto& row : run.pinned_anchors.rowwise())
            anchors.push_back(std::vector<double>(row.begin(), row.end()));
        Json accuracies = Json::object();
        for (const Method method : all_methods) {
            if (const auto& accuracy = run.accuracies[method])
                accuracies[std::string(method_name(method))] = *accuracy;
        }
        const std::optional<Settings> before_tuning = run.before_tuning;
        list.push_back({{"number", run.number},
                        {"settings", Json(run.settings)},
                        {"before_tuning", before_tuning ? Json(*before_tuning) : Json()},
                        {"holdout", run.holdout},
                        {"pinned_anchors", anchors},
                        {"data", run.data},
                        {"scored_on", run.scored_on},
                        {"accuracies", accuracies},
                        {"comparison", run.comparison},
                        {"details", run.details ? comparison_json(*run.details, arrays) : Json()},
                        {"pinned", run.pinned}});
    }
    return list;
}

std::vector<Run> read_runs(const Json& json, const ArrayReader& arrays) {
    std::vector<Run> runs;
    for (const Json& entry : json) {
        Run& run = runs.emplace_back(Run{.number = entry.at("number"),
                                         .holdout = entry.at("holdout"),
                                         .data = entry.at("data"),
                                         .scored_on = entry.at("scored_on"),
                                         .comparison = entry.at("comparison"),
                                         .pinned = entry.at("pinned")});
        from_json(entry.at("settings"), run.settings);
        if (const Json details = entry.value("details", Json()); !details.is_null())
            run.details = std::make_shared<MethodComparison>(read_comparison(details, arrays));
        if (!entry.at("before_tuning").is_null())
            from_json(entry.at("before_tuning"), run.before_tuning.emplace());
        const auto anchors = entry.at("pinned_anchors").get<std::vector<std::vector<double>>>();
        const auto fits = [&](const auto& row) { return row.size() == anchors.front().size(); };
        require_consistent(run.holdout >= 0 && run.holdout < 1 && run.number >= 1 && run.number <= 1 << 30 &&
                               std::ranges::all_of(anchors, fits),
                           "A run");
        if (!anchors.empty()) run.pinned_anchors.resize(std::ssize(anchors), std::ssize(anchors.front()));
        for (Index i = 0; i < std::ssize(anchors); ++i)
            run.pinned_anchors.row(i) = Vector::Map(anchors[i].data(), std::ssize(anchors[i]));
        for (const auto& [name, accuracy] : entry.at("accuracies").items())
            run.accuracies[Json(name).get<Method>()] = accuracy.get<double>();
    }
    return runs;
}

}  // namespace plml
