#pragma once

#include "core/learn/plml/anchors.h"
#include "core/learn/plml/metric_solver.h"
#include "core/learn/plml/weight_solver.h"
#include "core/learn/stage_cache.h"
#include "core/learn/training_result.h"

namespace plml {

/// Called after every iteration of a stage. `current` makes the model as it stands, and is costly.
using TrainingObserver = std::function<void(Stage stage, const std::function<TrainingResult()>& current)>;

struct TrainingRequest {
    Settings settings;
    /// Anchors that k-means may not move, in the data's units.
    Matrix pinned_anchors;
    /// A few iterations from the last solution: quick, but rough, and dependent on what came before.
    bool preview = false;
    TrainingObserver observer;
    Control control;
};

/// Trains on fixed rows, and redoes only the stages whose inputs changed. Apart from previews, a result does
/// not depend on what was trained before. For one thread at a time.
class Pipeline {
public:
    Pipeline(std::shared_ptr<const Dataset> data, Rows rows);

    /// Throws InputError if the rows cannot be learned from, and Cancelled.
    TrainingResult train(const TrainingRequest& request);

private:
    class Run;

    struct MetricStage {
        MetricSolution solution;
        std::shared_ptr<const Triplets> triplets;
        double alpha1 = 0;
    };

    /// The latest neighbours, which serve any request for as many or fewer.
    struct KnownNeighbours {
        std::string space_key;
        int same_class = 0;
        int other_classes = 0;
        SearchResult found;
    };

    /// The latest solution of a stage, for a preview to start from if it has the same key.
    template <class Solution>
    struct WarmStart {
        std::string key;
        std::shared_ptr<const Solution> solution;
    };

    std::shared_ptr<const Dataset> data_;
    Rows rows_;
    KnownNeighbours neighbours_;
    // Room for the three learning methods side by side, and one more setting.
    StageCache<TrainingSet> sets_{1};
    StageCache<AnchorSolution> anchors_{4};
    StageCache<Graph> graphs_{1};
    StageCache<WeightSolution> weights_{4};
    StageCache<Triplets> triplets_{1};
    StageCache<MetricStage> metrics_{4};
    WarmStart<WeightSolution> warm_weights_;
    WarmStart<MetricStage> warm_metrics_;
};

}  // namespace plml
