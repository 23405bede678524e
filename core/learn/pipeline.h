#pragma once

#include "core/learn/training_run.h"

namespace plml {

/// Trains any method on fixed rows, and redoes only the stages whose inputs changed. Apart from previews, a
/// result does not depend on what was trained before. For one thread at a time.
class Pipeline {
public:
    /// Unless a `space` is given, it is fitted to the rows as the settings say.
    Pipeline(std::shared_ptr<const Dataset> data, Rows rows, std::optional<ModelSpace> space = {});

    /// Throws InputError if the rows cannot be learned from, and Cancelled.
    TrainingResult train(TrainingRequest request);

private:
    TrainingSet prepare_points(const Settings& settings, const Control& control) const;

    std::shared_ptr<const Dataset> data_;
    Rows rows_;
    std::optional<ModelSpace> space_;
    StageCache<TrainingSet> sets_{1};
    StageCache<int> targets_{1};
    MethodCaches caches_;
};

}  // namespace plml
