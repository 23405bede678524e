#pragma once

#include "core/learn/method.h"
#include "core/learn/probabilities.h"
#include "core/learn/vote.h"

namespace plml {

struct Answers {
    std::vector<int> classes;
    /// A column for each class. Unless a threshold is set, none is larger than that of the class given.
    Matrix probabilities;
};

/// Prediction under each query's own metric. Queries are in model space. Safe to share between threads.
class Classifier {
public:
    /// An automatic k is chosen here, and `model()` then has its value.
    explicit Classifier(Model model, const Control& control = {});
    /// The same metrics with another vote.
    Classifier with_vote(int k, Vote vote) const;

    const Model& model() const { return model_; }
    /// The basis with its floor.
    const Matrix& basis() const { return basis_; }
    /// False if class weights or a threshold let the probabilities decide.
    bool decides_by_vote() const;
    /// The class that a threshold is for: the rarer of two. Nothing for more classes.
    std::optional<int> positive_class() const;

    Matrix weights_at(const Matrix& queries, const Control& control = {}) const;
    Matrix metric_at(const Vector& query) const;
    /// Whether each query's metric is worked out for it alone, and is no mix of the basis.
    bool has_own_metrics() const { return method_spec(model_.settings.method).metrics_at != nullptr; }
    /// For such a method: each metric as a row.
    Matrix own_metrics_at(const Matrix& queries, const Control& control = {}) const;
    /// Each query's `count` nearest training points, under its own metric.
    NeighbourTable neighbours(const Matrix& queries, int count, const Control& control = {},
                              std::optional<int> only_class = {}) const;
    /// At least those that vote, with k voters.
    NeighbourTable voters_of(const Matrix& queries, int k, const Control& control = {}) const;
    /// Each training point's `count` nearest other points, under its own metric.
    NeighbourTable neighbours_of_points(int count, const Control& control = {}) const;
    /// The same for some of the points, each without the rest of its group too.
    NeighbourTable neighbours_of_points(const Rows& points, int count, const Control& control = {}) const;

    std::vector<int> predict(const Matrix& queries, const Control& control = {}) const;
    /// With probabilities, which take longer.
    Answers answer(const Matrix& queries, const Control& control = {}) const;
    /// The class that each training point gets from the other points.
    std::vector<int> leave_one_out(const Control& control = {}) const;
    Answers answer_left_out(const Rows& points, const Control& control = {}, bool with_groups = false) const;

private:
    /// Queries with their weights, or their own metrics. If they are training points, `own_points` says
    /// which, and each is left out.
    struct Queries {
        Matrix positions;
        Matrix weights;
        Rows own_points;
        bool with_groups = false;
    };
    struct LazyCalibration;

    Queries queries_at(const Matrix& positions, const Control& control) const;
    Queries queries_of(const Rows& points, bool with_groups, const Control& control) const;
    NeighbourTable search_in_blocks(Index queries,
                                    const std::function<Queries(Index begin, Index end)>& block, int count,
                                    std::optional<int> only_class, const Control& control) const;
    NeighbourTable neighbours_left_out(const Rows& points, bool with_groups, int count,
                                       const Control& control) const;
    NeighbourTable search(const Queries& queries, int count, std::optional<int> only_class,
                          const Control& control) const;
    ClassDistances class_distances(const Queries& queries, const Control& control) const;
    Calibration calibration(const Control& control) const;
    Answers answer_block(const Queries& queries, const Calibration& calibration,
                         const Control& control) const;
    Answers answer_all(Index count, const std::function<Queries(Index begin, Index end)>& block,
                       const Control& control) const;

    Model model_;
    Matrix basis_;
    Vector class_sizes_;                                   ///< In training rows.
    std::shared_ptr<const NeighbourSearch> local_search_;  ///< Null where the metric is Euclidean.
    std::shared_ptr<LazyCalibration> calibration_;
    /// How many points the largest group has, as far as a search can leave them out.
    int largest_group_ = 1;
};

}  // namespace plml
