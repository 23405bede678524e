#include "core/api/trained_project.h"

#include <fmt/format.h>

namespace plml {
namespace {

/// `metric_of` gives the metric in model space at each row of `values`.
Matrix in_data_units(const ModelSpace& space, const Matrix& values,
                     const std::function<Matrix(Index)>& metric_of) {
    if (space.unit_rows)
        throw InputError("With the scaling \"unit\", a metric has no form in the data's units.");
    const Index features = space.fill.size();
    require_memory(16.0 * static_cast<double>(values.rows()) * static_cast<double>(features * features),
                   "Listing the metrics");
    Matrix metrics(values.rows(), features * features);
    for (Index i = 0; i < values.rows(); ++i) {
        const Matrix steps = space.jacobian(values.row(i));
        metrics.row(i) = product(steps.transpose(), product(metric_of(i), steps)).reshaped().transpose();
    }
    return metrics;
}

ProjectFile trained(ProjectFile saved, const Control& control) {
    if (!saved.training)
        saved.training = std::make_shared<TrainingResult>(train_project(saved.project, control));
    return saved;
}

}  // namespace

TrainedProject::TrainedProject(ProjectFile project, const Control& control)
    : saved(trained(std::move(project), control)), classifier(saved.training->model, control) {}

Warnings TrainedProject::warnings() const {
    Warnings all = saved.project.source.all_warnings();
    append(all, saved.training->warnings);
    return all;
}

Matrix TrainedProject::metrics_at(const Matrix& values, const Control& control) const {
    const Matrix points = space().to_model(values, control);
    return in_data_units(space(), values, [&](Index i) {
        control.check();
        return classifier.metric_at(points.row(i));
    });
}

Matrix TrainedProject::basis_metrics() const {
    return in_data_units(space(), anchors(), [&](Index l) { return basis_metric(classifier.basis(), l); });
}

TrainedProject::NearestRows TrainedProject::neighbours(const Matrix& values, int count,
                                                       const Control& control) const {
    const TrainingSet& set = *classifier.model().training_set;
    const Rows training = saved.project.training_rows();
    if (count < 1 || count > std::ssize(training))
        throw InputError(
            fmt::format("The number of neighbours must be from 1 to {}, not {}.", training.size(), count));
    require_memory(32.0 * static_cast<double>(values.rows()) * count, "Listing the neighbours");
    // A point stands for all the rows that are equal to it.
    std::vector<Rows> copies(set.size());
    for (std::size_t i = 0; i < training.size(); ++i) copies[set.point_of_row[i]].push_back(training[i]);
    const NeighbourTable nearest = classifier.neighbours(space().to_model(values, control), count, control);
    NearestRows found{Matrix(values.rows(), count)};
    for (Index i = 0; i < nearest.size(); ++i) {
        for (const Neighbour& neighbour : nearest.of(i)) {
            for (const int row : copies[neighbour.point]) {
                if (std::ssize(found.rows) == (i + 1) * count) break;

                found.distances(i, std::ssize(found.rows) % count) = std::sqrt(neighbour.squared_distance);
                found.rows.push_back(row);
            }
        }
    }
    return found;
}

const Layout& TrainedProject::layout(int axes, const Control& control) const {
    if (axes != 2 && axes != 3) throw InputError("An embedding has 2 or 3 dimensions.");
    const std::scoped_lock lock(layout_mutex_);
    if (!layouts_.contains(axes)) {
        const auto placed = std::make_shared<PlacedRows>(place_rows(saved.project, space(), control));
        layouts_[axes] = make_layout({.placed = placed,
                                      .fit = make_fit(saved.training, *placed, false, control),
                                      .axes = axes,
                                      .known = saved.embedding},
                                     control);
    }
    return layouts_.at(axes);
}

}  // namespace plml
