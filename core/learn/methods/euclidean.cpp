#include "core/learn/method.h"

namespace plml {

MethodSpec euclidean_method() {
    return {.name = "euclidean",
            .title = "Euclidean",
            .help = "Plain distance: nothing is learned.",

            .fit = [](TrainingRun&) {}};
}

}  // namespace plml
