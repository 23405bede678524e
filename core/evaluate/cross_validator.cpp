#include "core/evaluate/cross_validator.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/data/split.h"
#include "core/evaluate/scores.h"
#include "core/learn/classifier.h"
#include "core/learn/inner_folds.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

std::vector<Fold> make_folds(const Dataset& data, const Rows& rows, int count, Random random) {
    std::vector<Rows> units = inseparable_units(data, rows);
    remove_outsized_units(units, gather(data.labels, rows));
    count = std::min(count, static_cast<int>(units.size()));
    if (count < 2) throw InputError("Cross-validation needs at least two groups of rows that differ.");
    units = random.shuffled(std::move(units));
    std::ranges::stable_sort(units, std::greater(), &Rows::size);

    // Largest first, each unit goes to an empty fold, or else to the one with the fewest of its classes.
    Matrix sizes = Matrix::Zero(count, std::ssize(data.schema.classes));
    std::vector<std::size_t> totals(count);
    std::vector<int> fold_of(rows.size(), -1);
    for (const Rows& unit : units) {
        const auto crowding = [&](int fold) {
            double same_class = 0;
            for (const int i : unit) same_class += sizes(fold, data.labels[rows[i]]);
            return std::pair(same_class, totals[fold]);
        };
        int best = 0;
        for (int fold = 1; fold < count; ++fold) best = crowding(fold) < crowding(best) ? fold : best;
        totals[best] += unit.size();
        for (const int i : unit) ++sizes(fold_of[i] = best, data.labels[rows[i]]);
    }
    std::vector<Fold> folds(count);
    for (int fold = 0; fold < count; ++fold) {
        for (std::size_t i = 0; i < rows.size(); ++i)
            (fold_of[i] == fold ? folds[fold].held_out : folds[fold].training).push_back(rows[i]);
    }
    return folds;
}

Warnings fold_warnings(const std::vector<Fold>& folds) {
    Warnings warnings;
    const Index rows = std::ssize(folds.front().training) + std::ssize(folds.front().held_out);
    const Index scored = scored_in(folds);
    if (scored < rows) warnings.emplace_back(outsized_warning(rows - scored, rows));
    Index largest = 0;
    for (const Fold& fold : folds) largest = std::max(largest, std::ssize(fold.held_out));
    if (largest * std::ssize(folds) > 2 * scored && largest > 10)
        warnings.emplace_back(
            fmt::format("The folds are uneven, since copies and groups stay together: one holds {} "
                        "of the {} rows.",
                        grouped(largest), grouped(scored)));
    return warnings;
}

Index scored_in(const std::vector<Fold>& folds) {
    Index rows = 0;
    for (const Fold& fold : folds) rows += std::ssize(fold.held_out);
    return rows;
}

bool can_learn_from(const Dataset& data, const Rows& rows) {
    return std::ranges::any_of(rows,
                               [&](int row) { return data.labels[row] != data.labels[rows.front()]; }) &&
           std::ranges::any_of(summarise_features(data.values, rows),
                               [](const FeatureSummary& summary) { return summary.low < summary.high; });
}

CrossValidator::CrossValidator(TrainingSubset subset, int seed, Use use)
    : subset_(std::move(subset)), warm_(use == Use::searching && subset_.has_many_rows()) {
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
                                merit_of({std::vector(rows, majority_class(gather(data.labels, training)))}));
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
    parallel_each(merits.rows(), together, {}, [&](Index i) {
        merits.row(i) = merit_in_fold(first + i, settings, vote_rules, control.silent());
    });
    return merits.colwise().sum();
}

double CrossValidator::score(const Settings& settings, const Control& control) {
    return merit_in_folds(0, fold_count(), settings, {{settings.k, settings.vote}}, control)[0] /
           static_cast<double>(scored_rows());
}

}  // namespace plml
