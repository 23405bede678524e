#pragma once

#include "core/learn/method.h"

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

}  // namespace plml
