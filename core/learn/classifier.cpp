#include "core/learn/classifier.h"

#include "core/base/parallel.h"
#include "core/learn/inner_folds.h"

#include <algorithm>

namespace plml {

Classifier::Classifier(Model model, const Control& control)
    : MetricSearch(std::move(model), control), soft_vote_(std::make_shared<std::atomic<SoftVote>>()) {
    Settings& settings = model_.settings;
    if (settings.k == 0 && model_.choices.k == 0) model_.choices = guess_choices(*this, control);
    if (makes_choices(settings)) *soft_vote_ = model_.choices.soft;
    if (settings.k == 0) settings.k = model_.choices.k;
    if (settings.vote == Vote::soft) *soft_vote_ = {settings.k, model_.choices.soft.doubt};
    // Now, so that the threads that draw regions do not each work it out.
    if (!decides_by_vote()) soft_vote(control);
}

SoftVote Classifier::soft_vote(const Control& control) const {
    if (soft_vote_->load().k == 0) *soft_vote_ = guess_choices(*this, control).soft;
    return *soft_vote_;
}

NeighbourTable Classifier::voters_of(const Matrix& queries, VoteRule rule, const Control& control) const {
    return find_voters(*model_.training_set, rule, finder(queries, control));
}

VoteRule Classifier::widest_rule(const Control& control) const {
    const Settings& settings = model_.settings;
    // A soft vote has over twice k voters.
    return {std::max(soft_vote(control).k, settings.vote == Vote::soft ? 0 : settings.k / 2), Vote::soft};
}

Answers Classifier::answer(const FindNeighbours& find, const Matrix& class_distances,
                           const Control& control) const {
    const TrainingSet& set = *model_.training_set;
    return answers_from(find_voters(set, widest_rule(control), find), set, model_.settings,
                        soft_vote(control), class_distances);
}

Answers Classifier::answer_out_of_fold(const Control& control) const {
    return answers_from(*out_of_fold(model_, widest_rule(control), control), *model_.training_set,
                        model_.settings, soft_vote(control));
}

Answers Classifier::answer(const Matrix& queries, const Control& control) const {
    soft_vote(control);
    Answers answers{std::vector<int>(queries.rows()), Matrix(queries.rows(), model_.training_set->classes)};
    parallel_blocks(queries.rows(), block_size(), control, "Classifying", [&](Index begin, Index end) {
        const Matrix some = queries.middleRows(begin, end - begin);
        const FindInClass find = class_finder(some, control);
        Matrix distances = Matrix::Constant(some.rows(), answers.probabilities.cols(), HUGE_VAL);
        for (int label = 0; label < distances.cols(); ++label) {
            const NeighbourTable nearest = find(1, label);
            for (Index i = 0; i < some.rows(); ++i) {
                for (const Neighbour& only : nearest.of(i)) distances(i, label) = only.squared_distance;
            }
        }
        const Answers part = answer([&](int count) { return find(count, {}); }, distances, control);
        std::ranges::copy(part.classes, answers.classes.begin() + begin);
        answers.probabilities.middleRows(begin, end - begin) = part.probabilities;
    });
    return answers;
}

Answers Classifier::answer_left_out(const Rows& points, const Control& control) const {
    const TrainingSet& set = *model_.training_set;
    const Matrix queries = gather_rows(set.points(), points);
    return answer(leaving_out(set, points, finder(queries, control)), {}, control);
}

std::vector<int> Classifier::predict(const Matrix& queries, const Control& control) const {
    if (!decides_by_vote()) return answer(queries, control).classes;
    const VoteRule rule = rule_of(model_.settings);
    std::vector<int> labels(queries.rows());
    parallel_blocks(queries.rows(), block_size(), control, "Classifying", [&](Index begin, Index end) {
        const NeighbourTable nearest = voters_of(queries.middleRows(begin, end - begin), rule, control);
        for (Index i = begin; i < end; ++i)
            labels[i] = winning_class(nearest.of(i - begin), *model_.training_set, rule);
    });
    return labels;
}

}  // namespace plml
