#include "core/learn/classifier.h"

#include "core/base/parallel.h"
#include "core/learn/inner_folds.h"

#include <algorithm>

namespace plml {

Classifier::Classifier(Model model, const Control& control)
    : MetricSearch(std::move(model), control), soft_k_(std::make_shared<std::atomic<int>>(0)) {
    Settings& settings = model_.settings;
    if (settings.k == 0) {
        if (model_.choices.k == 0) model_.choices = guess_choices(*this, control);
        settings.k = model_.choices.k;
        *soft_k_ = model_.choices.soft_k;
    }
    if (settings.vote == Vote::soft) *soft_k_ = settings.k;
    // Now, so that the threads that draw regions do not each work it out.
    if (!decides_by_vote()) soft_k(control);
}

int Classifier::soft_k(const Control& control) const {
    if (*soft_k_ == 0) *soft_k_ = guess_choices(*this, control).soft_k;
    return *soft_k_;
}

NeighbourTable Classifier::voters_of(const Matrix& queries, VoteRule rule, const Control& control) const {
    return find_voters(*model_.training_set, rule, finder(queries, control));
}

VoteRule Classifier::widest_rule(const Control& control) const {
    const Settings& settings = model_.settings;
    // A soft vote has over twice k voters.
    return {std::max(soft_k(control), settings.vote == Vote::soft ? 0 : settings.k / 2), Vote::soft};
}

Answers Classifier::answer(const FindNeighbours& find, const Control& control) const {
    const TrainingSet& set = *model_.training_set;
    return answers_from(find_voters(set, widest_rule(control), find), set, model_.settings, soft_k(control));
}

Answers Classifier::answer_out_of_fold(const Control& control) const {
    return answers_from(*out_of_fold(model_, widest_rule(control), control), *model_.training_set,
                        model_.settings, soft_k(control));
}

Answers Classifier::answer(const Matrix& queries, const Control& control) const {
    soft_k(control);
    Answers answers{std::vector<int>(queries.rows()), Matrix(queries.rows(), model_.training_set->classes)};
    parallel_blocks(queries.rows(), model_.training_set->search->block_size(), control, "Classifying",
                    [&](Index begin, Index end) {
                        const Matrix some = queries.middleRows(begin, end - begin);
                        const Answers part = answer(finder(some, control), control);
                        std::ranges::copy(part.classes, answers.classes.begin() + begin);
                        answers.probabilities.middleRows(begin, end - begin) = part.probabilities;
                    });
    return answers;
}

Answers Classifier::answer_left_out(const Rows& points, const Control& control) const {
    const TrainingSet& set = *model_.training_set;
    const Matrix queries = gather_rows(set.points(), points);
    return answer(leaving_out(set, points, finder(queries, control)), control);
}

std::vector<int> Classifier::predict(const Matrix& queries, const Control& control) const {
    if (!decides_by_vote()) return answer(queries, control).classes;
    const VoteRule rule = rule_of(model_.settings);
    std::vector<int> labels(queries.rows());
    parallel_blocks(queries.rows(), model_.training_set->search->block_size(), control, "Classifying",
                    [&](Index begin, Index end) {
                        const NeighbourTable nearest =
                            voters_of(queries.middleRows(begin, end - begin), rule, control);
                        for (Index i = begin; i < end; ++i)
                            labels[i] = winning_class(nearest.of(i - begin), *model_.training_set, rule);
                    });
    return labels;
}

}  // namespace plml
