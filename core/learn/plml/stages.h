#pragma once

#include "core/learn/training_run.h"

namespace plml {

/// The stages of PLML. A method runs those that it has, in this order. Each is taken from a cache if its
/// inputs are unchanged, and its key extends the keys of the stages that feed it.
class PlmlStages {
public:
    /// Throws InputError if the stages would not fit in memory.
    explicit PlmlStages(TrainingRun& run);

    void place_anchors();
    /// In place of `learn_weights`: each point's weight is wholly on its nearest anchor.
    void assign_points_to_anchors();
    void learn_weights();
    void learn_metrics();

private:
    struct Caches;
    struct MetricStage;

    bool starts_warm() const;
    std::string weights_key() const;
    const SearchResult& neighbours();
    /// Each pass starts from the same pass of `earlier`, if there is one, or else from the pass before.
    MetricStage solve_passes(const MetricStage* earlier);
    std::shared_ptr<const Triplets> triplets_under(const Matrix& basis, const Triplets& earlier) const;

    TrainingRun& run_;
    const Settings& settings_;
    const TrainingSet& set_;
    TrainingResult& result_;
    Caches& caches_;
    std::string anchors_key_;
};

}  // namespace plml
