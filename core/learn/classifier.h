#pragma once

#include "core/learn/method.h"
#include "core/learn/vote.h"

#include <atomic>

namespace plml {

/// A model's metrics, and neighbours under each query's own. Queries are in model space. Safe to share
/// between threads.
class MetricSearch {
public:
    /// It searches `among`, which is the model's own training set unless it is given.
    explicit MetricSearch(Model model, const Control& control = {},
                          std::shared_ptr<const TrainingSet> among = nullptr);

    const Model& model() const { return model_; }
    /// The basis with its floor.
    const Matrix& basis() const { return basis_; }

    Matrix weights_at(const Matrix& queries, const Control& control = {}) const;
    Matrix metric_at(const Vector& query) const;
    /// Whether each query's metric is worked out for it alone, and is no mix of the basis.
    bool has_own_metrics() const { return method_spec(model_.settings.method).metrics_at != nullptr; }
    /// For such a method: each metric as a row.
    Matrix own_metrics_at(const Matrix& queries, const Control& control = {}) const;
    /// Each query's `count` nearest points.
    NeighbourTable neighbours(const Matrix& queries, int count, const Control& control = {},
                              std::optional<int> only_class = {}) const;
    /// The same, for a caller that may ask more than once. It holds on to its arguments.
    FindNeighbours finder(const Matrix& queries, const Control& control) const;

protected:
    using FindInClass = std::function<NeighbourTable(int count, std::optional<int> only_class)>;

    FindInClass class_finder(const Matrix& queries, const Control& control) const;
    /// How many queries a finder should get at once. A metric for each of very many might not fit in memory.
    Index block_size() const;

    Model model_;

private:
    std::shared_ptr<const TrainingSet> among_;
    Matrix basis_;
    std::shared_ptr<const NeighbourSearch> local_search_;  ///< Null where the metric is Euclidean.
};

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
