#pragma once

#include "core/scene/projection.h"

namespace plml {

/// What can be chosen as an axis: its position for `SliceChoice::axes`, and its name.
std::vector<std::pair<int, std::string>> axis_choices(const PlacedRows& placed, bool components);

/// The nearest choice that makes sense for these rows: different axes that exist.
SliceChoice valid_choice(const PlacedRows& placed, SliceChoice choice);

/// A flat piece of model space along two or three columns or principal components. Data with one dimension is
/// spread out by class along a second axis.
std::shared_ptr<const Projection> make_slice(const PlacedRows& placed, const SliceChoice& choice, int axes);

/// A plane's own two axes, within the places of a volume.
class PlaneAxes {
public:
    explicit PlaneAxes(const Plane& plane);

    const Matrix& directions() const { return directions_; }
    Matrix flattened(const Matrix& volume_places) const;
    Matrix lifted(const Matrix& places) const;
    /// How far each of a volume's places is from the plane.
    Vector distances(const Matrix& volume_places) const;

    /// The volume's axis that is most nearly at right angles to the plane.
    Index steepest() const { return steepest_; }
    /// The plane's place along that axis, if it is at right angles to it.
    std::optional<double> level() const {
        return std::abs(normal_[steepest_]) > 1 - 1e-9 ? std::optional(foot_[steepest_]) : std::nullopt;
    }

private:
    Eigen::Vector3d normal_;
    Index steepest_ = 0;
    Matrix directions_{2, 3};
    Vector foot_;
};

/// The part of any projection with three axes that `plane` cuts.
std::shared_ptr<const Projection> make_section(std::shared_ptr<const Projection> volume, const Plane& plane);

}  // namespace plml
