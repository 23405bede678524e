#include "core/learn/pipeline.h"

#include "core/data/principal_components.h"
#include "core/learn/auto_scaling.h"
#include "core/learn/inner_folds.h"
#include "core/learn/training_set.h"

#include <algorithm>

namespace plml {

namespace {

/// Up to here a model is quick anyway, and keeps the columns as its axes.
constexpr Index most_dimensions_beyond_span = 64;

/// Whatever a query has outside the span of the points is equally far from all of them.
ModelSpace in_span_of(const TrainingSet& set, const Control& control) {
    const EigenPairs all = principal_components(
        set.size(), set.dimensions(),
        [&](Index begin, Index end) { return Matrix(set.points().middleRows(begin, end - begin)); }, control);
    ModelSpace space = set.space;
    space.components = all.vectors.topRows(components_to_keep(all.values, static_cast<double>(set.size())));
    return space;
}

}  // namespace

Pipeline::Pipeline(std::shared_ptr<const Dataset> data, Rows rows, std::optional<ModelSpace> space)
    : data_(std::move(data)), rows_(std::move(rows)), space_(std::move(space)) {}

TrainingSet Pipeline::prepare_points(const Settings& settings, const Control& control) const {
    require_two_classes(*data_, rows_);
    Warnings warnings;
    const bool takes_cosine =
        !space_ && settings.scale == Scaling::automatic && cosine_is_better(*data_, rows_, control);
    ModelSpace space = space_
                           ? *space_
                           : fit_model_space(*data_, rows_, takes_cosine ? Scaling::cosine : settings.scale,
                                             settings.pca, warnings, control);
    space.chose_cosine = space.chose_cosine || takes_cosine;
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
    if (may_weigh && set.dimensions() > std::max(set.size(), most_dimensions_beyond_span))
        set = make_training_set(*data_, rows_, in_span_of(set, control), control);
    append(set.warnings, warnings);
    return set;
}

TrainingResult Pipeline::train(TrainingRequest request) {
    const std::string key = space_ ? "" : stage_key(request.settings, Stage::space);
    const auto set = sets_.get(key, [&] { return prepare_points(request.settings, request.control); });
    if (request.settings.k1 == 0 && method_spec(request.settings.method).reads("k1")) {
        request.settings.k1 = *targets_.get(key, [&] {
            // It is kept under the space's key, and so may depend on nothing else.
            Settings plain{.scale = request.settings.scale, .pca = request.settings.pca};
            plain.method = Method::euclidean;
            plain.k = 0;
            plain.vote = Vote::soft;
            const MetricSearch search(train({.settings = plain, .control = request.control}).model,
                                      request.control);
            // Where classes overlap, a wide vote does best, and few targets would fit the noise. Where they
            // are thin, a narrow one does, and further targets would lie beyond another class.
            return std::clamp(guess_choices(search, request.control).k, 3, 8);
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
