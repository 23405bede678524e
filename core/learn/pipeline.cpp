#include "core/learn/pipeline.h"

#include "core/base/parallel.h"
#include "core/learn/inner_folds.h"
#include "core/learn/training_set.h"

#include <algorithm>
#include <cmath>

namespace plml {
namespace {

/// For each point, the bin of its value: one for each value if there are few, and else about ∛n of equal
/// size.
std::vector<int> bins_of(const Vector& values) {
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    std::vector<double> cuts;
    std::ranges::unique_copy(sorted, std::back_inserter(cuts));
    const std::size_t count = std::clamp<std::size_t>(std::lround(std::cbrt(sorted.size())), 2, 12);
    if (cuts.size() > count) {
        cuts.resize(count - 1);
        for (std::size_t i = 1; i < count; ++i) cuts[i - 1] = sorted[i * sorted.size() / count];
    }
    std::vector<int> bins;
    for (const double value : values)
        bins.push_back(static_cast<int>(std::ranges::lower_bound(cuts, value) - cuts.begin()));
    return bins;
}

/// The share of the labels' Gini impurity that the bins take away, beyond what chance would.
double relevance(const std::vector<int>& bins, const std::vector<int>& labels) {
    Matrix shares = Matrix::Zero(std::ranges::max(bins) + 1, std::ranges::max(labels) + 1);
    const double one = 1 / static_cast<double>(bins.size());
    for (std::size_t i = 0; i < bins.size(); ++i) shares(bins[i], labels[i]) += one;
    const double impurity = std::max(1 - shares.colwise().sum().squaredNorm(), 1e-9);
    double gain = impurity - 1 + one * impurity;
    for (const auto& bin : shares.rowwise())
        gain += bin.sum() > 0 ? bin.squaredNorm() / bin.sum() - one * impurity : 0;
    return std::max(gain, 0.0) / impurity;
}

Vector weights_from(const TrainingSet& set, const Rows& points, const Schema& schema) {
    const Matrix values = gather_rows(set.points(), points);
    const std::vector<int> labels = gather(set.labels(), points);
    const auto feature = [&](Index j) -> const Feature& { return schema.features[set.space.columns[j]]; };
    Vector squares(values.cols());
    for (Index first = 0, count = 1; first < values.cols(); first += count) {
        std::vector<int> bins(points.size());
        count = 1;
        if (feature(first).level) {
            while (first + count < values.cols() && feature(first + count).column == feature(first).column)
                ++count;
            for (Index i = 0; i < values.rows(); ++i) values.row(i).segment(first, count).maxCoeff(&bins[i]);
        } else {
            bins = bins_of(values.col(first).transpose());
        }
        squares.segment(first, count).setConstant(relevance(bins, labels));
    }
    // No column is lost, since it may still matter together with others.
    return (squares.array() + 0.05 * squares.mean() + 1e-12).sqrt();
}

/// Each judged point's part of the Brier score, from the other points' soft vote under plain distance.
Vector errors_under(const Vector& weights, const TrainingSet& set, const Rows& others, const Rows& judged,
                    const Control& control) {
    constexpr VoteRule rule{4, Vote::soft};
    TrainingSet part;
    part.classes = set.classes;
    part.labelled = std::make_shared<LabelledPoints>(LabelledPoints{
        gather_rows(set.points(), others) * weights.asDiagonal(), gather(set.labels(), others)});
    part.counts = gather(set.counts, others);
    const auto search = make_search(part.labelled, control);
    const Matrix queries = gather_rows(set.points(), judged) * weights.asDiagonal();
    const NeighbourTable nearest =
        find_voters(part, rule, [&](int count) { return search->nearest(queries, count, control); });
    return squared_errors(answers_from(nearest, part, {.vote = rule.vote}, {rule.k}).probabilities,
                          gather(set.labels(), judged));
}

/// A factor for each coordinate, by how much its column alone tells of the class. Empty unless plain distance
/// is clearly better for it on inner folds. The set's space must keep its columns.
Vector column_weights(const TrainingSet& set, const Schema& schema, const Control& control = {}) {
    constexpr std::size_t most_in_a_fold = 250;
    constexpr std::size_t most_points = 20'000;
    std::vector<Rows> folds = inner_folds(set, 4);
    if (folds.size() < 4 || set.dimensions() < 2) return {};
    Rows all;
    for (Rows& fold : folds) {
        fold.resize(std::min(fold.size(), most_points / folds.size()));
        all.insert(all.end(), fold.begin(), fold.end());
        fold.resize(std::min(fold.size(), most_in_a_fold));
    }
    std::vector<Vector> plain(folds.size());
    std::vector<Vector> gains(folds.size());
    parallel_blocks(std::ssize(folds), 1, control, "Weighing the columns", [&](Index fold, Index /*end*/) {
        const Rows others = outside_fold(folds, fold);
        plain[fold] =
            errors_under(Vector::Ones(set.dimensions()), set, others, folds[fold], control.silent());
        gains[fold] = plain[fold] - errors_under(weights_from(set, others, schema), set, others, folds[fold],
                                                 control.silent());
    });
    double error = 0;
    double gain = 0;
    double variance = 0;
    for (std::size_t fold = 0; fold < folds.size(); ++fold) {
        error += plain[fold].sum();
        gain += gains[fold].sum();
        variance += (gains[fold].array() - gains[fold].mean()).square().sum();
    }
    // A small gain is one that the learned metrics would make anyway.
    const bool is_clear = gain > 0.2 * error && gain > 2 * std::sqrt(variance);
    return is_clear ? weights_from(set, all, schema) : Vector();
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
