#include "core/learn/pipeline.h"

#include "core/learn/column_weights.h"
#include "core/learn/inner_folds.h"

namespace plml {

namespace {

/// Where classes overlap, a wide vote does best, and few targets would fit the noise. Where they are thin,
/// a narrow one does, and further targets would lie beyond another class.
int suited_targets(const Model& plain, const Control& control) {
    return std::clamp(guess_choices(MetricSearch(plain, control), control).k, 3, 8);
}

}  // namespace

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

TrainingResult Pipeline::train(TrainingRequest request) {
    const std::string key = space_ ? "" : stage_key(request.settings, Stage::space);
    const auto set = sets_.get(key, [&] { return prepare_points(request.settings, request.control); });
    if (request.settings.k1 == 0 && method_spec(request.settings.method).reads("k1")) {
        request.settings.k1 = *targets_.get(key, [&] {
            Settings plain = request.settings;
            plain.method = Method::euclidean;
            plain.by_hand = {};
            plain.k = 0;
            plain.vote = Vote::soft;
            return suited_targets(train({.settings = plain, .control = request.control}).model,
                                  request.control);
        });
    }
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
