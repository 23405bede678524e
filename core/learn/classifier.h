#pragma once

#include "core/learn/method.h"

namespace plml {

/// Prediction under each query's own metric. Queries are in model space. Safe to share between threads.
class Classifier {
public:
    explicit Classifier(Model model, const Control& control = {});

    const Model& model() const { return model_; }
    /// The basis with its floor.
    const Matrix& basis() const { return basis_; }

    Matrix weights_at(const Matrix& queries, const Control& control = {}) const;
    Matrix metric_at(const Vector& query) const;
    /// Each query's `count` nearest training points, under its own metric.
    NeighbourTable neighbours(const Matrix& queries, int count, const Control& control = {}) const;
    /// Each training point's `count` nearest other points, under its own metric.
    NeighbourTable neighbours_of_points(int count, const Control& control = {}) const;
    std::vector<int> predict(const Matrix& queries, const Control& control = {}) const;
    /// The class that each training point gets from the other points.
    std::vector<int> leave_one_out(const Control& control = {}) const;

private:
    Model model_;
    Matrix basis_;
    std::unique_ptr<NeighbourSearch> local_search_;  ///< Null where the metric is Euclidean.
};

/// The first of `nearest` that cast the `k` votes: a point votes once for each row that it stands for.
std::span<const Neighbour> voters(std::span<const Neighbour> nearest, const TrainingSet& training, int k);

struct ClassVotes {
    int label;
    double votes;
};

/// The votes of each class among the voters, in the order of the classes' nearest points.
std::vector<ClassVotes> count_votes(std::span<const Neighbour> nearest, const TrainingSet& training, int k,
                                    Vote rule);
/// A tie goes to the class with the nearest point.
int winning_class(std::span<const Neighbour> nearest, const TrainingSet& training, int k, Vote rule);

}  // namespace plml
