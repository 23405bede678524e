#include "app/cli/commands.h"
#include "app/cli/outputs.h"
#include "app/cli/report.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/io/export/command_text.h"
#include "core/project/analysis.h"

#include <fmt/format.h>

namespace plml {

void run_tune(const CommandArguments& arguments, const Control& control) {
    require_safe_outputs(arguments);
    Stopwatch watch;
    Saved saved = open_project(arguments.open, control);
    const double load_seconds = watch.lap();
    const TuningResult result = tune_project(saved.project, arguments.budget, control);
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
