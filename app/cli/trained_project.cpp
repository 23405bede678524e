#include "app/cli/trained_project.h"

#include "app/cli/outputs.h"
#include "core/base/stopwatch.h"

namespace plml {

TrainedProject open_and_train(const CommandArguments& arguments, const Control& control) {
    require_safe_outputs(arguments);
    Stopwatch watch;
    Saved saved = open_project(arguments.open, control);
    Report report(saved.project);
    report.add_seconds("load", watch.lap());
    saved.training = std::make_shared<TrainingResult>(train_project(saved.project, control));
    report.add_seconds("train", watch.lap());
    report.add_training(*saved.training, saved.project.data->schema, control);
    return {std::move(saved), std::move(report)};
}

}  // namespace plml
