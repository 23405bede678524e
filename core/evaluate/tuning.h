#pragma once

#include "core/evaluate/cross_validator.h"
#include "core/evaluate/scores.h"

namespace plml {

struct Trial {
    /// With the vote that suits it best.
    Settings settings;
    /// On the inner folds. NaN if it fell behind in the first ones, and was given up.
    double score = 0;
};

struct Tuned {
    Settings settings;
    /// What the search aimed at, by the inner cross-validation. The search picked its best, so this flatters.
    double inner_accuracy = 0;
    int evaluations = 0;
    /// In the order in which they were made.
    std::vector<Trial> trials;
};

/// Fewer for large data, so that a search takes minutes at most.
int usual_budget(const TrainingSubset& subset);

/// Searches the settings that matter to `start.method`, trying at most `budget` of them, and every way of
/// voting with each. It sees only the subset's rows.
Tuned tune(const TrainingSubset& subset, const Settings& start, int budget, const Control& control = {});

struct TuningResult {
    Tuned tuned;
    /// On rows that the search never saw.
    Confusion before;
    Confusion after;
    double majority_rate = 0;
    double predict_seconds = 0;
    Warnings warnings;
};

/// Tunes on `subset`, and scores on `unseen`. If that has no rows, a quarter of `subset` is set aside
/// instead.
TuningResult tune_and_score(TrainingSubset subset, std::shared_ptr<const Dataset> unseen,
                            const Settings& start, std::optional<int> budget, const Control& control = {});

}  // namespace plml
