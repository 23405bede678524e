#pragma once

#include "core/learn/answers.h"
#include "core/learn/metric_search.h"

#include <atomic>

namespace plml {

/// Prediction under each query's own metric. Queries are in model space. Safe to share between threads.
class Classifier : public MetricSearch {
public:
    /// `model()` has the value of an automatic k. If the model has made no choice, a quick guess stands in.
    explicit Classifier(Model model, const Control& control = {});

    bool decides_by_vote() const { return plml::decides_by_vote(model_.settings, *model_.training_set); }
    /// The class that a threshold is for: the rarer of two. Nothing for more classes.
    std::optional<int> positive_class() const { return model_.training_set->rarer_class; }

    /// At least those neighbours that vote by this rule.
    NeighbourTable voters_of(const Matrix& queries, VoteRule rule, const Control& control = {}) const;
    std::vector<int> predict(const Matrix& queries, const Control& control = {}) const;
    Answers answer(const Matrix& queries, const Control& control = {}) const;
    /// What the other points say of these training points. The metrics have seen them, so it is no fair
    /// score.
    Answers answer_left_out(const Rows& points, const Control& control = {}) const;
    /// For every training point, from metrics that have not seen it.
    Answers answer_out_of_fold(const Control& control = {}) const;

private:
    SoftVote soft_vote(const Control& control) const;
    /// It has the voters of both the vote and the probabilities.
    VoteRule widest_rule(const Control& control) const;
    Answers answer(const FindNeighbours& find, const Matrix& class_distances, const Control& control) const;

    /// Its k is 0 until it is needed, since most uses of a vote that is not soft never ask for probabilities.
    std::shared_ptr<std::atomic<SoftVote>> soft_vote_;
};

}  // namespace plml
