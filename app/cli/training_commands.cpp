
#include "app/cli/commands.h"
#include "core/base/text.h"
#include "core/evaluate/scores.h"
#include "core/evaluate/sweep.h"
#include "core/project/analysis.h"
#include "core/storage/project_file.h"
#include "core/tables/export/command_text.h"
#include "core/tables/export/csv.h"
#include "core/tables/export/html_report.h"

#include <fmt/format.h>

namespace plml {
namespace {

/// Refuses, before any long work, an output that cannot be written or that would replace an input. A project
/// may be saved over itself.
void require_safe_outputs(const CommandArguments& arguments) {
    const OpenRequest& open = arguments.open;
    std::vector<Path> outputs{arguments.report, arguments.out, arguments.predictions};
    for (const char* name : model_table_names) {
        if (!arguments.export_folder.empty())
            outputs.push_back(model_table_path(arguments.export_folder, name));
    }
    require_separate(outputs, {open.path});
    outputs.push_back(arguments.model);
    outputs.push_back(arguments.export_folder);
    std::vector<Path> inputs = open.inputs();
    if (open.path.extension() == ".plml") inputs.front().clear();
    require_separate(outputs, inputs);
    for (const Path& path : {arguments.model, arguments.report, arguments.out, arguments.predictions}) {
        if (!path.empty()) require_writable(path);
    }
    if (!arguments.export_folder.empty()) require_writable_folder(arguments.export_folder);
}

/// Writes the project and the tables, as far as the flags ask for them. `saved` must be trained.
void write_model_files(const ProjectFile& saved, const CommandArguments& arguments, const Control& control) {
    if (!arguments.model.empty()) save_project(saved, arguments.model, control);
    if (!arguments.export_folder.empty())
        export_model(saved.training->model, *saved.project.data, arguments.export_folder, control);
}

/// How `train` and `embed` begin: it checks the outputs, opens and trains the project, and reports on both
/// steps.
std::pair<ProjectFile, Report> open_and_train(const CommandArguments& arguments, const Control& control) {
    require_safe_outputs(arguments);
    Stopwatch watch;
    ProjectFile saved = open_project(arguments.open, control);
    Report report(saved.project);
    report.add_seconds("load", watch.lap());
    saved.training = std::make_shared<TrainingResult>(train_project(saved.project, control));
    report.add_seconds("train", watch.lap());
    report.add_training(*saved.training, saved.project.data->schema, control);
    return {std::move(saved), std::move(report)};
}

Json confusion_json(const Confusion& confusion) {
    Json rows = Json::array();
    for (const auto& row : confusion.counts().rowwise())
        rows.push_back(std::vector<std::int64_t>(row.begin(), row.end()));
    return rows;
}

/// Adds its line to the table, and its scores to `json`. Gives PLML's gain over it, or null.
Json add_outcome(const Outcome& outcome, const MethodComparison& comparison, Json& json, Report& report) {
    const Confusion& confusion = outcome.confusion;
    json = {{"accuracy", confusion.accuracy()},
            {"balanced_accuracy", confusion.balanced_accuracy()},
            {"seconds", outcome.seconds},
            {"confusion", confusion_json(confusion)},
            {"auc", outcome.auc}};
    add_scores_by_class(confusion, comparison.classes, json);
    const std::optional<Difference> gain = outcome.plml_gain;
    report.add_text(fmt::format(
        "{:<19} {:>8.2f}% {:>8.2f}% {:>8.2f}{}\n", outcome.title, 100 * confusion.accuracy(),
        100 * confusion.balanced_accuracy(), outcome.seconds,
        gain ? fmt::format("   {}: {}", difference_text(*gain), comparison.verdict_words(*gain)) : ""));
    if (!gain) return {};
    return {{"difference", gain->estimate},
            {"low", gain->low},
            {"high", gain->high},
            {"verdict", verdict_name(comparison.unfairness.empty() ? gain->verdict() : Verdict::undecided)}};
}

void add_comparison(const MethodComparison& comparison, bool automatic_k, Report& report) {
    Json& json = report.json();
    const ComparisonOptions& options = comparison.options;
    json["folds"] = options.on_test_rows ? Json() : Json(options.folds);
    json["repeats"] = options.on_test_rows ? Json() : Json(options.repeats);
    json["classes"] = comparison.classes;
    json["majority_rate"] = comparison.majority_rate;
    json["rows"] = comparison.rows.size();
    json["score"] = setting_spec("score").text(static_cast<double>(comparison.score));
    json["fair"] = comparison.unfairness.empty();
    report.add_line("Scored on", comparison_basis(comparison));
    report.add_text(fmt::format("\n{:<19} {:>9} {:>9} {:>8}   {}\n", "Method", "Accuracy", "Balanced",
                                "Seconds", comparison.gain_heading()));
    json["confidence"] = 1 - comparison.risk();
    std::vector<MethodResult> listed_results = comparison.methods;
    if (!comparison.has_usual_methods())
        std::ranges::stable_sort(listed_results, {},
                                 [&](const MethodResult& result) { return comparison.rank_of(result); });
    for (const MethodResult& result : listed_results) {
        const std::string name(result.name);
        const Json gain = add_outcome(result, comparison, json["methods"][name], report);
        if (!gain.is_null()) json["plml_versus"][name] = gain;
        json["methods"][name]["rank"] = comparison.rank_of(result);
        for (const Settings& settings :
             std::span(result.settings).first(options.tune || automatic_k ? result.settings.size() : 1))
            json["methods"][name]["settings"].push_back(Json(settings));
    }
    for (const Outcome& outcome : comparison.yardsticks) {
        Json& entry = json["yardsticks"][std::string(outcome.name)];
        const Json gain = add_outcome(outcome, comparison, entry, report);
        entry["plml_versus"] = gain;
    }
    report.add_text("\n" + overall_verdict(comparison) + "\n");
    const MethodResult& plml = comparison.of(Method::plml);
    report.add_text(
        (std::isnan(plml.auc)
             ? "\nPLML by class\n"
             : fmt::format("\nPLML by class, with a mean area under the ROC curve of {:.3f}\n", plml.auc)) +
        scores_by_class_text(plml.confusion, comparison.classes));
    report.add_warnings(comparison.warnings);
}

void add_suspects(const MethodComparison& comparison, const Dataset& scored, Report& report) {
    const Answers& answers = comparison.of(Method::plml).answers;
    Json& list = report.json()["suspects"] = Json::array();
    for (const int i : suspect_labels(comparison, 10)) {
        if (list.empty())
            report.add_text("\nThe labels most likely to be wrong, by their probability under PLML\n");
        const std::string& label = comparison.classes[comparison.labels[i]];
        const std::string& predicted = comparison.classes[answers.classes[i]];
        const double chance = answers.probabilities(i, comparison.labels[i]);
        const std::string ids = scored.id_text(comparison.rows[i]);
        list.push_back({{"row", comparison.rows[i]},
                        {"id", ids},
                        {"label", label},
                        {"predicted", predicted},
                        {"probability", chance}});
        report.add_text(fmt::format("{:>10.3f}  row {}{} is labelled {}, and looks like {}\n", chance,
                                    comparison.rows[i], ids.empty() ? "" : " (" + ids + ")", in_quotes(label),
                                    in_quotes(predicted)));
    }
}

SweepAxis axis_of(const std::string& text) {
    const std::size_t equals = text.find('=');
    const SettingSpec& spec = setting_spec(text.substr(0, equals));
    if (spec.name == "method" || spec.name == "score")
        throw InputError("--vary takes neither the method, which --methods chooses, nor the score.");
    SweepAxis axis{&spec};
    if (equals != std::string::npos) {
        for (const std::string& value : split(text.substr(equals + 1), ','))
            axis.values.push_back(spec.parse(value));
    } else if (spec.slider.high > 0) {
        axis = slider_axis(spec, curve_values);
    } else {
        for (const std::string_view choice : spec.choices) axis.values.push_back(spec.parse(choice));
    }
    if (axis.values.empty())
        throw InputError(fmt::format("Give the values to try, as in --vary {}=A,B.", spec.name));
    return axis;
}

SweepAxis method_axis(const std::vector<std::string>& lists, Method chosen) {
    SweepAxis axis{&setting_spec("method")};
    for (const std::string& name :
         split(lists.empty() ? std::string(method_name(chosen)) : joined(lists, ","), ',')) {
        for (const std::string_view one :
             name == "all" ? axis.spec->choices : std::vector<std::string_view>{name})
            axis.values.push_back(axis.spec->parse(one));
    }
    return axis;
}

/// Every combination. The setting of the earliest stage changes most slowly, so that its results are reused.
std::vector<Settings> grid_of(const Settings& base, std::vector<SweepAxis> axes) {
    constexpr std::size_t most_cells = 100'000;
    std::ranges::stable_sort(axes.begin() + 1, axes.end(), {},
                             [](const SweepAxis& axis) { return axis.spec->stage; });
    std::vector<Settings> grid{base};
    for (const SweepAxis& axis : axes) {
        if (std::ranges::count(axes, axis.spec, &SweepAxis::spec) > 1)
            throw InputError(fmt::format("{} is varied twice.", axis.spec->name));
        if (grid.size() * axis.values.size() > most_cells)
            throw InputError("The grid has more than 100,000 combinations.");
        std::vector<Settings> finer;
        for (const Settings& settings : grid) {
            for (const double value : axis.values) finer.push_back(with_value(settings, *axis.spec, value));
        }
        grid = std::move(finer);
    }
    return grid;
}

}  // namespace

void run_train(const CommandArguments& arguments, const Control& control) {
    auto [saved, report] = open_and_train(arguments, control);
    write_model_files(saved, arguments, control);
    Stopwatch watch;
    const auto scored = scored_rows(saved.project);
    std::vector<int> predicted;
    if (scored->size() > 0)
        predicted = predict_dataset(Classifier(saved.training->model, control), *scored, control);
    report.add_test_score(saved.project, scored->labels, predicted);
    report.add_seconds("predict", watch.lap());
    report.print_as(arguments.json);
}

void run_embed(const CommandArguments& arguments, const Control& control) {
    if (arguments.out == "-")
        throw InputError("--out needs a file, since the report goes to standard output.");
    auto [saved, report] = open_and_train(arguments, control);
    Stopwatch watch;

    const auto placed = std::make_shared<PlacedRows>(
        place_rows(saved.project, saved.training->model.training_set->space, control));
    const auto fit = make_fit(saved.training, *placed, placed->scored_rows() > 0, control);
    report.add_test_score(saved.project, std::span(placed->labels).subspan(placed->training_rows),
                          fit->predicted);
    report.add_seconds("predict", watch.lap());

    const Layout layout = make_layout({.placed = placed, .fit = fit, .axes = arguments.dimensions}, control);
    report.add_seconds("embed", watch.lap());
    report.json()["embedding"] = {{"dimensions", layout.axes()},
                                  {"consistency", layout.consistency ? Json(*layout.consistency) : Json()}};
    report.add_line(
        "Embedding",
        layout.consistency
            ? fmt::format("{:.2f}% of those rows lie in a region of the class that the model gives them",
                          100 * *layout.consistency)
            : "its consistency is measured only on rows that training never saw");
    write_file(arguments.out, [&](const Sink& sink) { write_layout(layout, sink, control); });
    saved.embedding = layout.embedding->places();
    saved.view.set_three_d(layout.axes() == 3);
    write_model_files(saved, arguments, control);
    report.print_as(arguments.json);
}

void run_tune(const CommandArguments& arguments, const Control& control) {
    require_safe_outputs(arguments);
    Stopwatch watch;
    ProjectFile saved = open_project(arguments.open, control);
    const double load_seconds = watch.lap();
    const TuningResult result = tune_project(saved.project, arguments.comparison.budget, control);
    const double tune_seconds = watch.lap();
    const Tuned& tuned = result.tuned;
    const std::string flags = settings_flags(tuned.settings, saved.project.settings);
    saved.project = with_tuned_settings(saved.project, tuned.settings);

    Report report(saved.project);
    report.add_seconds("load", load_seconds);
    report.add_seconds("tune", tune_seconds);
    report.add_line("Tuned", fmt::format("{}, after {}", flags.empty() ? "nothing to change" : flags,
                                         counted(tuned.evaluations, "evaluation")));
    watch.lap();
    saved.training = std::make_shared<TrainingResult>(train_project(saved.project, control));
    report.add_seconds("train", watch.lap());
    report.add_training(*saved.training, saved.project.data->schema, control);
    write_model_files(saved, arguments, control);
    report.add_seconds("predict", result.predict_seconds);
    report.add_score(
        result.after, result.majority_rate,
        fmt::format("that the search never saw; {:.2f}% before tuning", 100 * result.before.accuracy()));
    report.add_warnings(result.warnings);
    report.json()["tuning"] = {{"evaluations", tuned.evaluations},
                               {"inner_accuracy", tuned.inner_accuracy},
                               {"untuned_accuracy", result.before.accuracy()},
                               {"flags", flags}};
    report.print_as(arguments.json);
}

void run_compare(const CommandArguments& arguments, const Control& control) {
    require_safe_outputs(arguments);
    const ProjectFile saved = open_project(arguments.open, control);
    const Project& project = saved.project;
    const ComparisonOptions options =
        arguments.comparison.options(project.test || arguments.open.holdout > 0);
    const MethodComparison comparison = compare_methods(project, options, control);
    Report report(project);
    add_comparison(comparison, project.settings.k == 0, report);
    const Dataset& scored = scored_table(project, options);
    add_suspects(comparison, scored, report);
    if (!arguments.predictions.empty())
        write_file(arguments.predictions, [&](const Sink& sink) {
            write_comparison_predictions(comparison, scored, sink, control);
        });
    if (!arguments.report.empty())
        write_file(arguments.report, html_report(project, comparison, arguments.typed, {}, control));
    report.print_as(arguments.json);
}

void run_sweeps(const CommandArguments& arguments, const Control& control) {
    const Project project = open_project(arguments.open, control).project;
    std::vector<SweepAxis> axes{method_axis(arguments.comparison.methods, project.settings.method)};
    for (const std::string& text : arguments.varied) axes.push_back(axis_of(text));
    const std::vector<Settings> grid = grid_of(project.settings, axes);
    CrossValidator validator(training_subset(project), project.settings.seed);
    const std::string score = Json(project.settings).at("score");

    Report report(project);
    report.add_warnings(validator.warnings());
    Json& json = report.json();
    json["folds"] = validator.fold_count();
    json["rows"] = validator.scored_rows();
    json["score"] = score;
    report.add_line("Scored on",
                    fmt::format("{} of {}. The best score flatters, since it was picked on them.\n",
                                counted(validator.fold_count(), "fold"),
                                counted(validator.scored_rows(), "training row")));
    for (const SweepAxis& axis : axes) report.add_text(fmt::format("{:>14}", axis.spec->name));
    report.add_text(fmt::format("{:>14}\n", score));
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
        control.report("Cross-validating", static_cast<double>(cell) / static_cast<double>(grid.size()));
        Json result;
        for (const SweepAxis& axis : axes) {
            result[axis.spec->json_key()] = Json(grid[cell]).at(axis.spec->json_key());
            report.add_text(fmt::format("{:>14}", axis.spec->text(axis.spec->get(grid[cell]))));
        }
        const double value = validator.score(grid[cell], control);
        result[score] = value;
        json["results"].push_back(result);
        report.add_text(fmt::format("{:>14.4f}\n", value));
    }
    report.print_as(arguments.json);
}

}  // namespace plml
