#include "app/commands.h"
#include "app/console.h"
#include "app/report.h"
#include "core/io/exports.h"

namespace plml {

void run_predict(const CommandArguments& arguments, const Control& control) {
    require_safe_output(arguments.out, {arguments.model, arguments.open.path});
    const Saved saved = load_project(arguments.model, control);
    const Project& project = saved.project;
    // A project saved in the middle of training has no model yet, but all that decides it.
    const Classifier classifier(
        saved.training ? saved.training->model : train_project(project, control).model, control);

    const ReadOptions options{arguments.open.options.format, project.source.options.columns};
    const auto predict_into = [&](const Sink& sink) {
        print_warnings(write_file_predictions(arguments.open.path, options, project.data->schema, classifier,
                                              sink, control));
    };
    if (arguments.out.empty()) {
        predict_into(print);
    } else {
        write_file(arguments.out, predict_into);
    }
}

}  // namespace plml
