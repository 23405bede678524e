#include "core/io/storage/runs_json.h"

namespace plml {

Json runs_json(const std::vector<Run>& runs) {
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
        list.push_back({{"number", run.number},
                        {"settings", settings_json(run.settings)},
                        {"before_tuning", run.before_tuning ? settings_json(*run.before_tuning) : Json()},
                        {"holdout", run.holdout},
                        {"pinned_anchors", anchors},
                        {"data", run.data},
                        {"scored_on", run.scored_on},
                        {"accuracies", accuracies},
                        {"comparison", run.comparison},
                        {"pinned", run.pinned}});
    }
    return list;
}

std::vector<Run> read_runs(const Json& json) {
    std::vector<Run> runs;
    for (const Json& entry : json) {
        Run& run = runs.emplace_back(Run{.number = entry.at("number"),
                                         .holdout = entry.at("holdout"),
                                         .data = entry.at("data"),
                                         .scored_on = entry.at("scored_on"),
                                         .comparison = entry.at("comparison"),
                                         .pinned = entry.at("pinned")});
        read_settings(entry.at("settings"), run.settings);
        if (!entry.at("before_tuning").is_null())
            read_settings(entry.at("before_tuning"), run.before_tuning.emplace());
        const auto anchors = entry.at("pinned_anchors").get<std::vector<std::vector<double>>>();
        const auto fits = [&](const std::vector<double>& row) {
            return row.size() == anchors.front().size();
        };
        if (run.holdout < 0 || run.holdout >= 1 || run.number < 1 || run.number > 1 << 30 ||
            !std::ranges::all_of(anchors, fits))
            throw InputError("A run cannot be right.");
        if (!anchors.empty()) run.pinned_anchors.resize(std::ssize(anchors), std::ssize(anchors.front()));
        for (Index i = 0; i < std::ssize(anchors); ++i)
            run.pinned_anchors.row(i) = Vector::Map(anchors[i].data(), std::ssize(anchors[i]));
        for (const auto& [name, accuracy] : entry.at("accuracies").items())
            run.accuracies[static_cast<Method>(setting_spec("method").parse(name))] = accuracy.get<double>();
    }
    return runs;
}

}  // namespace plml
