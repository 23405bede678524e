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
    report.add_training(*saved.training, control);
    write_model_files(saved, arguments, control);
    watch.lap();
    const auto scored = scored_rows(saved.project);
    std::vector<int> predicted;
    if (scored->size() > 0)
        predicted = predict_dataset(Classifier(saved.training->model, control), *scored, control);
    report.add_test_score(saved.project, scored->labels, predicted);
    report.add_seconds("predict", watch.lap());
    report.print_as(arguments.json);
}

}  // namespace plml
