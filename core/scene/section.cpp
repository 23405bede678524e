#include "core/scene/section.h"

#include <Eigen/Geometry>
#include <fmt/format.h>

#include <algorithm>

namespace plml {

namespace {

Axis plane_axis(const Projection& volume, const Eigen::Vector3d& direction, const std::string& name) {
    Index most = 0;
    if (direction.maxCoeff(&most) > 1 - 1e-9) return volume.axes()[most];
    const bool ticked = volume.axes()[0].ticked;
    Axis axis{.name = ticked ? name : "", .ticked = ticked};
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
        : volume_(std::move(volume)), plane_(plane) {
        const Matrix& directions = plane_.directions();
        axes_ = {plane_axis(*volume_, directions.row(0), "across the plane"),
                 plane_axis(*volume_, directions.row(1), "up the plane")};
        if (volume_->is_flat()) basis_ = product(directions, volume_->basis());
        has_gaps_ = volume_->has_gaps();

        const Axis& held = volume_->axes()[plane_.steepest()];
        const double thickness = 0.03 * (held.extent.high - held.extent.low);
        const auto [near, far] = volume_->fading().distances;
        fading_ = {.distances = {std::hypot(near, thickness), std::hypot(far, 4 * thickness)},
                   .faintest = 0.07};
        const std::optional<double> level = plane_.level();
        const double value = held.bend.undo(held.value(level.value_or(0)));
        const double digits =
            std::pow(10, std::floor(std::log10(thickness * held.unit / held.bend.slope_at(value))) - 1);
        caption_ = level ? fmt::format("The plane at {} = {:.12g}", held.name,
                                       std::round(value / digits) * digits + 0.0)
                         : "The tilted plane";
        if (!held.ticked) caption_ = "The plane through the embedding";
    }

    Matrix to_places(const Matrix& points) const override {
        return plane_.flattened(volume_->to_places(points));
    }
    Matrix to_queries(const Matrix& places) const override {
        return volume_->to_queries(plane_.lifted(places));
    }
    Vector presence(const Matrix& places) const override { return volume_->presence(plane_.lifted(places)); }
    bool loses_nothing() const override { return false; }

    Matrix row_places(const Matrix& points, std::span<const int> labels,
                      std::span<const int> ids) const override {
        return plane_.flattened(volume_->row_places(points, labels, ids));
    }

    Matrix anchor_places(const Matrix& anchors) const override {
        return plane_.flattened(volume_->anchor_places(anchors));
    }

    /// Unless the volume is flat, only the distance within it can be compared with the plane's thickness.
    Vector row_opacities(const Matrix& points, std::span<const int> labels,
                         std::span<const int> ids) const override {
        return is_flat() ? opacities(points)
                         : opacities_at(plane_.distances(volume_->row_places(points, labels, ids)));
    }

    Vector anchor_opacities(const Matrix& anchors) const override {
        return is_flat() ? opacities(anchors)
                         : opacities_at(plane_.distances(volume_->anchor_places(anchors)));
    }

private:
    std::shared_ptr<const Projection> volume_;
    PlaneAxes plane_;
};

}  // namespace

PlaneAxes::PlaneAxes(const Plane& plane) : normal_(Eigen::Vector3d::Map(plane.normal.data()).normalized()) {
    // The two axes that lie most nearly in the plane keep their roles.
    normal_.cwiseAbs().maxCoeff(&steepest_);
    const Index first = steepest_ == 0 ? 1 : 0;
    const Index second = steepest_ == 2 ? 1 : 2;
    const Eigen::Vector3d across = (Eigen::Vector3d::Unit(first) - normal_[first] * normal_).normalized();
    Eigen::Vector3d up = normal_.cross(across);
    if (up[second] < 0) up = -up;
    directions_ << across.transpose(), up.transpose();
    foot_ = normal_.transpose() * normal_.dot(Eigen::Vector3d::Map(plane.origin.data()));
}

Matrix PlaneAxes::flattened(const Matrix& volume_places) const {
    return product(volume_places.rowwise() - foot_, directions_.transpose());
}

Matrix PlaneAxes::lifted(const Matrix& places) const {
    return product(places, directions_).rowwise() + foot_;
}

Vector PlaneAxes::distances(const Matrix& volume_places) const {
    return product(volume_places.rowwise() - foot_, normal_).cwiseAbs().transpose();
}

std::optional<double> PlaneAxes::level() const {
    return std::abs(normal_[steepest_]) > 1 - 1e-9 ? std::optional(foot_[steepest_]) : std::nullopt;
}

std::shared_ptr<const Projection> make_section(std::shared_ptr<const Projection> volume, const Plane& plane) {
    return std::make_shared<Section>(std::move(volume), plane);
}

}  // namespace plml
