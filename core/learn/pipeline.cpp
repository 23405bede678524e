#include "core/learn/pipeline.h"

#include "core/learn/column_weights.h"

namespace plml {

Pipeline::Pipeline(std::shared_ptr<const Dataset> data, Rows rows, std::optional<ModelSpace> space)
    : data_(std::move(data)), rows_(std::move(rows)), space_(std::move(space)) {}

TrainingSet Pipeline::prepare_points(const Settings& settings, const Control& control) const {
    require_two_classes(*data_, rows_);
    Warnings warnings;
    ModelSpace space =
        space_ ? *space_ : fit_model_space(*data_, rows_, settings.scale, settings.pca, warnings, control);
    TrainingSet set = make_training_set(*data_, rows_, std::move(space), control);
    const bool may_weigh = !space_ && settings.scale == Scaling::automatic && set.space.keeps_columns();
    if (const Vector weights = may_weigh ? column_weights(set, data_->schema, control) : Vector();
        weights.size() > 0) {
        ModelSpace weighed = set.space;
        weighed.weighed = true;
        // The rows keep their mean length.
        const double growth = (set.points() * weights.asDiagonal()).norm() / set.points().norm();
        weighed.spread = weighed.spread.cwiseQuotient(weights / growth);
        set = make_training_set(*data_, rows_, std::move(weighed), control);
    }
    append(set.warnings, warnings);
    return set;
}

TrainingResult Pipeline::train(const TrainingRequest& request) {
    const std::string key = space_ ? "" : stage_key(request.settings, Stage::space);
    const auto set = sets_.get(key, [&] { return prepare_points(request.settings, request.control); });
    TrainingRun run(request, data_->schema, set, key, caches_);
    method_spec(request.settings.method).fit(run);
    TrainingResult& result = run.result();
    result.stage = Stage::vote;
    result.warnings.insert(result.warnings.begin(), set->warnings.begin(), set->warnings.end());
    if (request.settings.threshold > 0 && !set->rarer_class)
        result.warnings.emplace_back("The threshold is for two classes, and does nothing here.");
    return std::move(result);
}

}  // namespace plml
