#include "app/commands.h"
#include "app/report.h"
#include "core/base/stopwatch.h"

namespace plml {

void run_train(const CommandArguments& arguments, const Control& control) {
    require_safe_outputs(arguments);
    const Stopwatch watch;
    const Saved saved = open_project(arguments.open, control);
    const double load_seconds = watch.seconds();
    Report report(saved.project);
    report.add_training(saved, load_seconds, arguments, control);
    report.print_as(arguments.json);
}

}  // namespace plml
