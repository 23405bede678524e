#pragma once

#include "app/arguments.h"
#include "core/evaluate/scores.h"
#include "core/storage/project_json.h"

namespace plml {

void run_train(const CommandArguments& arguments, const Control& control);
void run_predict(const CommandArguments& arguments, const Control& control);
void run_explain(const CommandArguments& arguments, const Control& control);
void run_compare(const CommandArguments& arguments, const Control& control);
void run_tune(const CommandArguments& arguments, const Control& control);
void run_sweeps(const CommandArguments& arguments, const Control& control);
void run_embed(const CommandArguments& arguments, const Control& control);

/// A command's result, gathered both as JSON and as text for people.
class Report {
public:
    /// Starts with the project's data and what reading it had to say.
    explicit Report(const Project& project);

    Json& json() { return json_; }
    void add_line(std::string_view heading, const std::string& text);
    void add_text(const std::string& text) { text_ += text; }
    void add_warnings(const Warnings& warnings) { append(warnings_, warnings); }

    /// Says which k an automatic one came to.
    void add_training(const TrainingResult& training, const Schema& schema, const Control& control);
    void add_score(const Confusion& confusion, double majority, const std::string& remark);
    /// The score on the project's scored rows, or that there are none.
    void add_test_score(const Project& project, std::span<const int> labels, std::span<const int> predicted);
    void add_seconds(const std::string& activity, double seconds) { json_["seconds"][activity] = seconds; }

    void print_as(bool json);

private:
    void add_solver(const std::string& key, std::string_view heading, const SolverSummary& summary);

    std::vector<std::string> classes_;
    Json json_;
    std::string text_;
    Warnings warnings_;
};

/// Adds `recall`, `precision` and `f1`, each by the classes' names.
void add_scores_by_class(const Confusion& confusion, const std::vector<std::string>& classes, Json& json);
/// The same as a table for people.
std::string scores_by_class_text(const Confusion& confusion, const std::vector<std::string>& classes);

}  // namespace plml
