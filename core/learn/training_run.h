#pragma once

#include "core/learn/training_result.h"

#include <algorithm>
#include <any>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <typeindex>

namespace plml {

/// The last few results of one stage, each under a key made of all its inputs.
template <class Value>
class StageCache {
public:
    explicit StageCache(std::size_t capacity = 4) : capacity_(capacity) {}

    std::shared_ptr<const Value> find(const std::string& key) {
        const auto entry = std::ranges::find(entries_, key, &Entry::first);
        if (entry == entries_.end()) return nullptr;
        entries_.splice(entries_.begin(), entries_, entry);
        return entry->second;
    }

    template <class Make>
    std::shared_ptr<const Value> get(const std::string& key, const Make& make) {
        if (auto known = find(key)) return known;
        entries_.emplace_front(key, std::make_shared<const Value>(make()));
        if (entries_.size() > capacity_) entries_.pop_back();
        return entries_.front().second;
    }

    /// A preview may read the cache, but what it makes is too rough to go in.
    template <class Make>
    std::shared_ptr<const Value> solved(const std::string& key, bool preview, const Make& make) {
        if (!preview) return get(key, make);
        const auto known = find(key);
        return known ? known : std::make_shared<const Value>(make());
    }

private:
    using Entry = std::pair<std::string, std::shared_ptr<const Value>>;
    std::size_t capacity_;
    std::list<Entry> entries_;
};

/// Called after every iteration of a stage. `current` makes the model as it stands, and is costly.
using TrainingObserver = std::function<void(Stage stage, const std::function<TrainingResult()>& current)>;

struct TrainingRequest {
    Settings settings;
    /// Anchors that k-means may not move, in the data's units.
    Matrix pinned_anchors;
    /// A few iterations from the last solution: quick, but rough, and dependent on what came before.
    bool preview = false;
    TrainingObserver observer;
    Control control;
    /// Trained only for comparison, so the next preview should not start from it.
    bool baseline = false;
    /// If not empty, these stand in for the result of k-means. They are in model space.
    Matrix known_anchors;
    /// Solves from the last solution and to the end. That is quicker than from cold, but depends on what came
    /// before.
    bool warm = false;
};

/// What the methods keep between trainings on the same rows: one value of each type.
using MethodCaches = std::map<std::type_index, std::any>;

/// One training on its way: what a method reads, and the result that it fills in.
class TrainingRun {
public:
    /// `set_key` tells this training set from others in the caches.
    TrainingRun(const TrainingRequest& request, const Schema& schema, std::shared_ptr<const TrainingSet> set,
                std::string set_key, MethodCaches& caches);

    const TrainingRequest& request() const { return request_; }
    const Settings& settings() const { return request_.settings; }
    const Control& control() const { return request_.control; }
    const Schema& schema() const { return schema_; }
    const TrainingSet& set() const { return *result_.model.training_set; }
    const std::string& set_key() const { return set_key_; }
    TrainingResult& result() { return result_; }

    /// For a method with one metric, which must be positive semidefinite.
    void set_metric(const Matrix& metric) { result_.model.basis = Vector::Map(metric.data(), metric.size()); }

    /// Gives each anchor the metric that the user has shaped. False if the metrics are to be learned.
    bool take_hand_metrics();

    template <class Cache>
    Cache& cache() {
        return std::any_cast<Cache&>(caches_.try_emplace(typeid(Cache), Cache()).first->second);
    }

    /// Enters an iterative stage. The options let the observer watch it: `place` puts an iterate into a copy
    /// of the model, and the solver's record goes to `summary`.
    SolverOptions begin_stage(Stage stage, double tolerance, int max_iterations,
                              SolverSummary TrainingResult::* summary,
                              std::function<void(Model&, Matrix)> place);
    /// For `begin_stage`: the settings' own values, unless they leave the tolerance open, or this is a
    /// preview.
    double tolerance(double automatic) const { return settings().tol > 0 ? settings().tol : automatic; }
    int iteration_limit(int in_preview) const {
        return request_.preview ? std::min(in_preview, settings().max_iterations) : settings().max_iterations;
    }

    void warn_of_small_classes();
    void warn_of_iteration_limit(std::string_view solver, const SolverSummary& summary);

private:
    const TrainingRequest& request_;
    const Schema& schema_;
    std::string set_key_;
    MethodCaches& caches_;
    TrainingResult result_;
};

/// The values of a stage's own settings, as part of a key for a cache.
std::string stage_key(const Settings& settings, Stage stage);

}  // namespace plml
