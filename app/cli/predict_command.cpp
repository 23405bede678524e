#include "app/cli/commands.h"
#include "app/cli/outputs.h"
#include "app/console.h"
#include "core/io/export/predictions.h"

namespace plml {

void run_predict(const CommandArguments& arguments, const Control& control) {
    const bool to_console = arguments.out.empty() || arguments.out == "-";
    if (!to_console) require_safe_output(arguments.out, {arguments.model, arguments.open.path});
    const Saved saved = load_project(arguments.model, control);
    const Project& project = saved.project;
    const Classifier classifier(model_of(saved, control), control);

    const auto predict_into = [&](const Sink& sink) {
        print_warnings(write_file_predictions(arguments.open.path, arguments.open.options.format, project,
                                              classifier, arguments.columns, sink, control));
    };
    if (to_console) {
        predict_into(print);
    } else {
        write_file(arguments.out, predict_into);
    }
}

}  // namespace plml
