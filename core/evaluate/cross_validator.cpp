#include "core/evaluate/cross_validator.h"

#include "core/base/parallel.h"
#include "core/learn/classifier.h"
#include "core/learn/inner_folds.h"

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

CrossValidator::CrossValidator(TrainingSubset subset, int seed, Use use)
    : subset_(std::move(subset)),
      warm_(use == Use::searching && subset_.is_large() && subset_.rows.size() >= 3000) {
    require_two_classes(*subset_.data, subset_.rows);
    const int count = subset_.is_huge() || warm_ ? 3 : 5;
    folds_ = make_folds(*subset_.data, subset_.rows, subset_.rows.size() < 400 ? 10 : count,
                        Random(seed, Stream::tuning));
    Vector sizes = Vector::Zero(std::ssize(subset_.data->schema.classes));
    for (const Fold& fold : folds_) {
        for (const int row : fold.held_out) ++sizes[subset_.data->labels[row]];
    }
    balanced_worth_ = sizes.sum() / static_cast<double>((sizes.array() > 0).count()) / sizes.array().max(1);
    pipelines_.reserve(folds_.size());
    for (const Fold& fold : folds_) pipelines_.emplace_back(subset_.data, fold.training);
}

Vector CrossValidator::merit_in_fold(std::size_t fold, const Settings& settings,
                                     const std::vector<VoteRule>& vote_rules, const Control& control) {
    const Dataset& data = *subset_.data;
    const auto& [training, held_out] = folds_[fold];
    const std::vector<int> truth = gather(data.labels, held_out);
    const Index rows = std::ssize(truth);
    const auto merit_of = [&](const Answers& answers) {
        if (settings.score == Score::auc)
            return static_cast<double>(rows) * score_of(Score::auc, answers, truth, {});
        double merit = 0;
        for (Index i = 0; i < rows; ++i) {
            if (answers.classes[i] == truth[i])
                merit += settings.score == Score::balanced ? balanced_worth_[truth[i]] : 1;
        }
        return merit;
    };
    if (!can_learn_from(data, training))
        return Vector::Constant(std::ssize(vote_rules),
                                merit_of({std::vector(rows, majority_class(data, training))}));
    // Ellipses shaped by hand have seen every fold, so the method must learn its own.
    Settings learning = settings;
    learning.by_hand = {};
    learning.k = vote_rules.front().k;
    learning.vote = vote_rules.front().vote;
    const Model model = pipelines_[fold]
                            .train({.settings = learning,
                                    .pinned_anchors = subset_.pinned_anchors,
                                    .control = control,
                                    .warm = warm_})
                            .model;
    // With a fixed k, the inner folds would change no answer and no ranking.
    const Classifier classifier(learning.k == 0 ? with_choices(model, control) : model, control);
    const TrainingSet& set = *model.training_set;
    const Matrix queries = set.space.to_model(data.values, held_out, control);
    Vector merits(std::ssize(vote_rules));
    merits[0] = merit_of(settings.score == Score::auc ? classifier.answer(queries, control)
                                                      : Answers{classifier.predict(queries, control)});
    if (vote_rules.size() == 1) return merits;
    const NeighbourTable nearest = classifier.voters_of(
        queries, {std::ranges::max(vote_rules, {}, &VoteRule::k).k, Vote::soft}, control);
    learning.vote = Vote::soft;
    for (Index r = 1; r < merits.size(); ++r)
        merits[r] = merit_of(answers_from(nearest, set, learning, {vote_rules[r].k}));
    return merits;
}

Vector CrossValidator::merit_in_folds(Index first, Index last, const Settings& settings,
                                      const std::vector<VoteRule>& vote_rules, const Control& control) {
    Matrix merits(last - first, std::ssize(vote_rules));
    // Small folds have too little work inside them to share out, so they run side by side instead.
    const Index together = subset_.rows.size() < 20'000 ? 1 : fold_count();
    parallel_blocks(merits.rows(), together, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i)
            merits.row(i) = merit_in_fold(first + i, settings, vote_rules, control.silent());
    });
    return merits.colwise().sum();
}

double CrossValidator::score(const Settings& settings, const Control& control) {
    return merit_in_folds(0, fold_count(), settings, {{settings.k, settings.vote}}, control)[0] /
           static_cast<double>(scored_rows());
}

}  // namespace plml
