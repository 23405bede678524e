#include "core/evaluate/cross_validator.h"

#include "core/base/parallel.h"
#include "core/learn/classifier.h"

#include <algorithm>

namespace plml {

int majority_class(const Dataset& data, const Rows& rows) {
    std::vector<int> sizes(data.schema.classes.size());
    for (const int row : rows) ++sizes[data.labels[row]];
    return static_cast<int>(std::ranges::max_element(sizes) - sizes.begin());
}

bool can_learn_from(const Dataset& data, const Rows& rows) {
    return std::ranges::any_of(rows,
                               [&](int row) { return data.labels[row] != data.labels[rows.front()]; }) &&
           std::ranges::any_of(summarise_features(data.values, rows),
                               [](const FeatureSummary& summary) { return summary.low < summary.high; });
}

CrossValidator::CrossValidator(TrainingSubset subset, int seed) : subset_(std::move(subset)) {
    require_two_classes(*subset_.data, subset_.rows);
    const int count = subset_.is_huge() ? 3 : 5;
    folds_ = make_folds(*subset_.data, subset_.rows, subset_.rows.size() < 400 ? 10 : count,
                        Random(seed, Stream::tuning));
    pipelines_.reserve(folds_.size());
    for (const Fold& fold : folds_) pipelines_.emplace_back(subset_.data, fold.training);
}

Vector CrossValidator::right_answers(std::size_t fold, const Settings& settings,
                                     const std::vector<VoteRule>& vote_rules, const Control& control) {
    const Dataset& data = *subset_.data;
    const auto& [training, held_out] = folds_[fold];
    if (!can_learn_from(data, training)) {
        return Vector::Constant(std::ssize(vote_rules),
                                static_cast<double>(std::ranges::count(gather(data.labels, held_out),
                                                                       majority_class(data, training))));
    }
    const Classifier classifier(
        pipelines_[fold]
            .train({.settings = settings, .pinned_anchors = subset_.pinned_anchors, .control = control})
            .model,
        control);
    const TrainingSet& set = *classifier.model().training_set;
    const NeighbourTable nearest =
        classifier.neighbours(set.space.to_model(data.values, held_out, control),
                              std::ranges::max(vote_rules, {}, &VoteRule::k).k, control);
    Vector right = Vector::Zero(std::ssize(vote_rules));
    for (Index i = 0; i < std::ssize(held_out); ++i) {
        for (Index b = 0; b < right.size(); ++b)
            right[b] += winning_class(nearest.of(i), set, vote_rules[b].k, vote_rules[b].vote) ==
                        data.labels[held_out[i]];
    }
    return right;
}

Vector CrossValidator::right_in_folds(Index first, Index last, const Settings& settings,
                                      const std::vector<VoteRule>& vote_rules, const Control& control) {
    Matrix right(last - first, std::ssize(vote_rules));
    // Small folds have too little work inside them to share out, so they run side by side instead.
    const Index together = subset_.rows.size() < 20'000 ? 1 : fold_count();
    parallel_blocks(right.rows(), together, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i)
            right.row(i) = right_answers(first + i, settings, vote_rules, control.silent());
    });
    return right.colwise().sum();
}

double CrossValidator::accuracy(const Settings& settings, const Control& control) {
    return right_in_folds(0, fold_count(), settings, {{settings.k, settings.vote}}, control)[0] /
           static_cast<double>(subset_.rows.size());
}

}  // namespace plml
