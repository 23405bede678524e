#include "core/scene/slice.h"

#include <Eigen/Geometry>
#include <fmt/core.h>

#include <algorithm>

namespace plml {
namespace {

void add_axis(const PlacedRows& placed, bool component, int which, const std::string& name, Slice& slice) {
    const Index row = std::ssize(slice.axes);
    Axis& axis = slice.axes.emplace_back(Axis{name});
    if (component) {
        slice.basis.row(row) = placed.components.vectors.row(which);
        return;
    }
    const ModelSpace& space = placed.space;
    const Index dimension = std::ranges::find(space.columns, which) - space.columns.begin();
    slice.basis(row, dimension) = 1;
    axis = {name, space.centre[dimension], space.spread[dimension] / space.factor, {}, which};
}

void measure_extents(const PlacedRows& placed, Slice& slice) {
    const Matrix coordinates = slice.project(placed.points);
    for (Index a = 0; a < slice.basis.rows(); ++a) {
        Interval& extent = slice.axes[a].extent;
        if (placed.size() > 0) extent = {coordinates.col(a).minCoeff(), coordinates.col(a).maxCoeff()};
        if (extent.high - extent.low <= 1e-9 * std::abs(extent.high)) {
            const double room = std::max(1.0, 1e-3 * std::abs(extent.high));
            extent = {extent.low - room, extent.high + room};
        }
    }
}

void fade_by_rank(const PlacedRows& placed, Slice& slice) {
    if (placed.size() == 0) return;
    const Index stride = std::max<Index>(1, placed.size() / 2000);
    Vector distances = slice.distances(placed.points(Eigen::seq(0, Eigen::last, stride), Eigen::all));
    std::ranges::sort(std::span(distances.data(), distances.size()));
    slice.fading = {distances[distances.size() / 5], distances[distances.size() * 9 / 10] + 1e-9};
    slice.faintest = 0.25;
}

Axis plane_axis(const Slice& volume, const Eigen::Vector3d& direction, const std::string& name) {
    Index most = 0;
    if (direction.maxCoeff(&most) > 1 - 1e-9) return volume.axes[most];
    Axis axis{name};
    for (Index a = 0; a < 3; ++a) {
        const Interval& extent = volume.axes[a].extent;
        axis.extent.low += std::min(direction[a] * extent.low, direction[a] * extent.high);
        axis.extent.high += std::max(direction[a] * extent.low, direction[a] * extent.high);
    }
    return axis;
}

}  // namespace

Vector Slice::distances(const Matrix& points) const {
    return (points - to_model(project(points))).rowwise().norm();
}

Vector Slice::opacities(const Matrix& points) const {
    if (faintest >= 1) return Vector::Ones(points.rows());
    const Vector far =
        ((distances(points).array() - fading.low) / (fading.high - fading.low)).cwiseMax(0).cwiseMin(1);
    return 1 - (1 - faintest) * far.array();
}

std::vector<std::pair<int, std::string>> axis_choices(const PlacedRows& placed, bool components) {
    std::vector<std::pair<int, std::string>> choices;
    if (!components) {
        for (const int feature : placed.space.columns)
            choices.emplace_back(feature, placed.schema.features[feature].name());
        return choices;
    }
    const Vector& variances = placed.components.values;
    for (int i = 0; i < variances.size(); ++i) {
        choices.emplace_back(i, fmt::format("PC {} ({:.0f}% of variance)", i + 1,
                                            100 * variances[i] / std::max(variances.sum(), 1e-300)));
    }
    return choices;
}

SliceChoice valid_choice(const PlacedRows& placed, SliceChoice choice) {
    choice.components = choice.components || !placed.space.keeps_columns();
    std::vector<int> free;
    for (const auto& [position, name] : axis_choices(placed, choice.components)) free.push_back(position);
    if (choice.components && choice.axes[0] < 0) free = placed.discriminative_components;
    for (int& axis : choice.axes) {
        if (std::erase(free, axis) > 0) continue;
        axis = free.empty() ? -1 : free.front();
        std::erase(free, axis);
    }
    if (choice.through_row != 0 && !placed.find(choice.through_row)) choice.through_row = 0;
    return choice;
}

Slice make_slice(const PlacedRows& placed, const SliceChoice& choice, int axes) {
    const SliceChoice valid = valid_choice(placed, choice);
    const auto choices = axis_choices(placed, valid.components);
    const Index d = placed.points.cols();
    Slice slice{.basis = Matrix::Zero(axes, d)};
    for (const int which : std::span(valid.axes).first(axes)) {
        if (which < 0) {
            slice.axes.emplace_back();
        } else {
            add_axis(placed, valid.components, which,
                     std::ranges::find(choices, which, &std::pair<int, std::string>::first)->second, slice);
        }
    }
    const auto row = valid.through_row != 0 ? placed.find(valid.through_row) : std::nullopt;
    const Vector through = row ? Vector(placed.points.row(*row)) : placed.mean;
    slice.origin = through - product(product(through, slice.basis.transpose()), slice.basis);
    measure_extents(placed, slice);
    if (slice.is_line())
        slice.axes[1].extent = {-0.3, static_cast<double>(placed.schema.classes.size()) - 0.7};
    if (d > axes) {
        fade_by_rank(placed, slice);
        const std::string place =
            row ? fmt::format("row {}", std::abs(valid.through_row % test_row_offset)) : "the mean";
        slice.caption = fmt::format(
            "A slice of {} dimensions through {}. Points fade with their distance from it.", d, place);
    }
    return slice;
}

Slice plane_slice(const Slice& volume, const Plane& plane) {
    const Eigen::Vector3d normal = Eigen::Vector3d::Map(plane.normal.data()).normalized();
    // The two axes that lie most nearly in the plane keep their roles.
    Index steepest = 0;
    normal.cwiseAbs().maxCoeff(&steepest);
    const Index first = steepest == 0 ? 1 : 0;
    const Index second = steepest == 2 ? 1 : 2;
    const Eigen::Vector3d across = (Eigen::Vector3d::Unit(first) - normal[first] * normal).normalized();
    Eigen::Vector3d up = normal.cross(across);
    if (up[second] < 0) up = -up;

    Matrix directions(2, 3);
    directions << across.transpose(), up.transpose();
    const Vector foot = normal.transpose() * normal.dot(Eigen::Vector3d::Map(plane.origin.data()));
    Slice slice{
        .origin = volume.to_model(foot),
        .basis = product(directions, volume.basis),
        .axes = {plane_axis(volume, across, "across the plane"), plane_axis(volume, up, "up the plane")}};
    const Axis& held = volume.axes[steepest];
    const double thickness = 0.03 * (held.extent.high - held.extent.low);
    slice.fading = {std::hypot(volume.fading.low, thickness), std::hypot(volume.fading.high, 4 * thickness)};
    slice.faintest = 0.07;
    const bool level = std::abs(normal[steepest]) > 1 - 1e-9;
    const double digits = std::pow(10, std::floor(std::log10(thickness * held.unit)) - 1);
    const double value = std::round(held.value(foot[steepest]) / digits) * digits + 0.0;
    slice.caption = level ? fmt::format("The plane at {} = {:.12g}", held.name, value) : "The tilted plane";
    return slice;
}

}  // namespace plml
