#pragma once

#include "core/io/storage/project_json.h"

namespace plml {

/// A command's result, gathered both as JSON and as text for people.
class Report {
public:
    /// Starts with the project's data and what reading it had to say.
    explicit Report(const Project& project);

    Json& json() { return json_; }
    void add_line(std::string_view heading, const std::string& text);
    void add_text(const std::string& text) { text_ += text; }
    void add_warnings(const Warnings& warnings) { append(warnings_, warnings); }

    void add_training(const TrainingResult& training);
    void add_score(Index rows, double accuracy, const std::string& remark);
    /// The score on the project's scored rows, or that there are none.
    void add_test_score(const Project& project, std::span<const int> labels, std::span<const int> predicted);
    void add_seconds(const std::string& activity, double seconds) { json_["seconds"][activity] = seconds; }

    void print_as(bool json);

private:
    void add_solver(const std::string& key, std::string_view heading, const SolverSummary& summary);

    Json json_;
    std::string text_;
    Warnings warnings_;
};

}  // namespace plml
