#pragma once

#include "core/live/snapshot.h"

#include <map>
#include <mutex>

namespace plml {

/// A project with its model, which answers for rows in the data's units. It may be used from several threads
/// at once, and throws InputError.
class TrainedProject {
public:
    /// Trains it, unless it has a model.
    explicit TrainedProject(ProjectFile project, const Control& control = {});

    const ProjectFile saved;
    const Classifier classifier;

    const Schema& schema() const { return saved.project.data->schema; }
    const ModelSpace& space() const { return classifier.model().training_set->space; }
    Matrix anchors() const { return space().to_data(classifier.model().anchors); }
    /// Of reading and of training.
    Warnings warnings() const;

    /// Each metric as a row, in the data's units.
    Matrix metrics_at(const Matrix& values, const Control& control) const;
    Matrix basis_metrics() const;

    struct NearestRows {
        Matrix distances;
        /// For each distance, a position among the project's rows.
        std::vector<int> rows;
    };
    NearestRows neighbours(const Matrix& values, int count, const Control& control) const;

    /// The embedding of the project's rows, which is laid out when it is first asked for.
    const Layout& layout(int axes, const Control& control) const;

private:
    mutable std::mutex layout_mutex_;
    mutable std::map<int, Layout> layouts_;
};

}  // namespace plml
