#pragma once

#include "core/live/snapshot.h"

namespace plml {

struct Axis {
    std::string name;
    /// The axis reads `offset + unit × coordinate`, where the coordinate is a length in model space.
    double offset = 0;
    double unit = 1;
    Interval extent;   ///< Of the data's coordinates.
    int feature = -1;  ///< Which feature the axis shows, if it shows one.

    double value(double coordinate) const { return offset + unit * coordinate; }
    double coordinate(double value) const { return (value - offset) / unit; }
};

/// A flat piece of model space with two or three axes, which is what a view shows.
struct Slice {
    Vector origin;
    /// An orthonormal direction for each axis. It is 0 where the model has fewer dimensions than the view.
    Matrix basis;
    std::vector<Axis> axes;
    /// Says where the slice lies. Empty if it is the whole space.
    std::string caption;
    /// Between these distances from the slice, a point fades from full to `faintest`.
    Interval fading;
    double faintest = 1;

    Matrix to_model(const Matrix& coordinates) const {
        return product(coordinates, basis).rowwise() + origin;
    }
    Matrix project(const Matrix& points) const {
        return product(points.rowwise() - origin, basis.transpose());
    }
    /// BᵀMB: the metric as it measures within the slice.
    Matrix restrict(const Matrix& metric) const { return product(product(basis, metric), basis.transpose()); }
    Vector distances(const Matrix& points) const;
    Vector opacities(const Matrix& points) const;
    /// One-dimensional data, spread out by class along a second axis that means nothing.
    bool is_line() const { return basis.cols() == 1; }
};

/// What can be chosen as an axis: its position for `SliceChoice::axes`, and its name.
std::vector<std::pair<int, std::string>> axis_choices(const PlacedRows& placed, bool components);
/// The nearest choice that makes sense for these rows: different axes that exist.
SliceChoice valid_choice(const PlacedRows& placed, SliceChoice choice);

Slice make_slice(const PlacedRows& placed, const SliceChoice& choice, int axes);
/// The part of a three-axis slice that `plane` cuts.
Slice plane_slice(const Slice& volume, const Plane& plane);

}  // namespace plml
