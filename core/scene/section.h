#pragma once

#include "core/scene/projection.h"

namespace plml {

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
    std::optional<double> level() const;

private:
    Eigen::Vector3d normal_;
    Index steepest_ = 0;
    Matrix directions_{2, 3};
    Vector foot_;
};

/// The part of any projection with three axes that `plane` cuts.
std::shared_ptr<const Projection> make_section(std::shared_ptr<const Projection> volume, const Plane& plane);

}  // namespace plml
