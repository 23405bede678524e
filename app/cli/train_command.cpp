#include "app/cli/commands.h"
#include "app/cli/outputs.h"
#include "app/cli/trained_project.h"
#include "core/base/stopwatch.h"
#include "core/evaluate/scores.h"

namespace plml {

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

}  // namespace plml
