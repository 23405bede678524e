#pragma once

#include "app/arguments.h"
#include "app/cli/report.h"

namespace plml {

struct TrainedProject {
    Saved saved;
    Report report;
};

/// How `train` and `embed` begin: it checks the outputs, opens and trains the project, and reports on both
/// steps.
TrainedProject open_and_train(const CommandArguments& arguments, const Control& control);

}  // namespace plml
