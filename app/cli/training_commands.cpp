#include "app/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/outputs.h"
#include "app/cli/report.h"
#include "core/base/control.h"
#include "core/base/text.h"
#include "core/evaluate/scores.h"
#include "core/project/analysis.h"
#include "core/tables/export/command_text.h"
#include "core/tables/export/csv.h"

#include <fmt/format.h>

namespace plml {
namespace {

struct TrainedProject {
    ProjectFile saved;
    Report report;
};

/// How `train` and `embed` begin: it checks the outputs, opens and trains the project, and reports on both
/// steps.
TrainedProject open_and_train(const CommandArguments& arguments, const Control& control) {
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

}  // namespace plml
