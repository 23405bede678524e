#include "core/scene/section.h"

#include <Eigen/Geometry>
#include <fmt/core.h>

#include <algorithm>

namespace plml {

namespace {

Axis plane_axis(const Projection& volume, const Eigen::Vector3d& direction, const std::string& name) {
    Index most = 0;
    if (direction.maxCoeff(&most) > 1 - 1e-9) return volume.axes()[most];
    Axis axis{name};
    for (Index a = 0; a < 3; ++a) {
        const Interval& extent = volume.axes()[a].extent;
        axis.extent.low += std::min(direction[a] * extent.low, direction[a] * extent.high);
        axis.extent.high += std::max(direction[a] * extent.low, direction[a] * extent.high);
    }
    return axis;
}

class Section final : public Projection {
public:
    Section(std::shared_ptr<const Projection> volume, const Plane& plane)
        : volume_(std::move(volume)), directions_(2, 3) {
        const Eigen::Vector3d normal = Eigen::Vector3d::Map(plane.normal.data()).normalized();
        // The two axes that lie most nearly in the plane keep their roles.
        Index steepest = 0;
        normal.cwiseAbs().maxCoeff(&steepest);
        const Index first = steepest == 0 ? 1 : 0;
        const Index second = steepest == 2 ? 1 : 2;
        const Eigen::Vector3d across = (Eigen::Vector3d::Unit(first) - normal[first] * normal).normalized();
        Eigen::Vector3d up = normal.cross(across);
        if (up[second] < 0) up = -up;
        directions_ << across.transpose(), up.transpose();
        foot_ = normal.transpose() * normal.dot(Eigen::Vector3d::Map(plane.origin.data()));
        axes_ = {plane_axis(*volume_, across, "across the plane"), plane_axis(*volume_, up, "up the plane")};
        if (volume_->is_flat()) basis_ = product(directions_, volume_->basis());

        const Axis& held = volume_->axes()[steepest];
        const double thickness = 0.03 * (held.extent.high - held.extent.low);
        const auto [near, far] = volume_->fading().distances;
        fading_ = {.distances = {std::hypot(near, thickness), std::hypot(far, 4 * thickness)},
                   .faintest = 0.07};
        const bool level = std::abs(normal[steepest]) > 1 - 1e-9;
        const double digits = std::pow(10, std::floor(std::log10(thickness * held.unit)) - 1);
        const double value = std::round(held.value(foot_[steepest]) / digits) * digits + 0.0;
        caption_ = level ? fmt::format("The plane at {} = {:.12g}", held.name, value) : "The tilted plane";
    }

    Matrix to_places(const Matrix& points) const override {
        return product(volume_->to_places(points).rowwise() - foot_, directions_.transpose());
    }

    Matrix to_queries(const Matrix& places) const override {
        return volume_->to_queries(product(places, directions_).rowwise() + foot_);
    }

    bool loses_nothing() const override { return false; }

private:
    std::shared_ptr<const Projection> volume_;
    /// Both in the volume's places.
    Matrix directions_;
    Vector foot_;
};

}  // namespace

std::shared_ptr<const Projection> make_section(std::shared_ptr<const Projection> volume, const Plane& plane) {
    return std::make_shared<Section>(std::move(volume), plane);
}

}  // namespace plml
