#include "app/cli/commands.h"
#include "app/cli/outputs.h"
#include "app/cli/report.h"
#include "core/base/stopwatch.h"
#include "core/evaluate/scores.h"

namespace plml {

void run_train(const CommandArguments& arguments, const Control& control) {
    require_safe_outputs(arguments);
    Stopwatch watch;
    Saved saved = open_project(arguments.open, control);
    Report report(saved.project);
    report.add_seconds("load", watch.lap());
    saved.training = std::make_shared<TrainingResult>(train_project(saved.project, control));
    report.add_seconds("train", watch.lap());
    report.add_training(*saved.training);
    write_model_files(saved, arguments, control);
    watch.lap();
    if (const auto scored = scored_rows(saved.project); scored->size() > 0) {
        const double accuracy = accuracy_of(
            scored->labels, predict_dataset(Classifier(saved.training->model, control), *scored, control));
        report.add_score(scored->size(), accuracy, saved.project.test ? "for testing" : "held out");
    } else {
        report.json()["test"] = nullptr;
        report.add_line("Accuracy", "not measured: give --test FILE or --holdout 0.25");
    }
    report.add_seconds("predict", watch.lap());
    report.print_as(arguments.json);
}

}  // namespace plml
