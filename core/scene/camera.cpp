#include "core/scene/camera.h"

#include <Eigen/Geometry>

#include <algorithm>
#include <numbers>

namespace plml {
namespace {

Eigen::Vector3d vector_of(const Point3& point) {
    return {point[0], point[1], point[2]};
}

Point3 triple_of(const Eigen::Vector3d& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

}  // namespace

Perspective::Perspective(const Camera& camera, double width, double height)
    : eye_(vector_of(camera.position)),
      focus_(vector_of(camera.focus)),
      forward_((focus_ - eye_).normalized()),
      right_(forward_.cross(vector_of(camera.up)).normalized()),
      up_(right_.cross(forward_)),
      width_(width),
      height_(height),
      focal_length_(height / 2 / std::tan(view_angle_degrees * std::numbers::pi / 360)) {}

Matrix Perspective::pixels_of(const Matrix& points) const {
    Matrix pixels(points.rows(), 3);
    for (Index i = 0; i < points.rows(); ++i) {
        const Eigen::Vector3d offset = Eigen::Vector3d(points(i, 0), points(i, 1), points(i, 2)) - eye_;
        const double depth = offset.dot(forward_) > 0 ? offset.dot(forward_) : std::nan("");
        pixels.row(i) << width_ / 2 + focal_length_ * offset.dot(right_) / depth,
            height_ / 2 - focal_length_ * offset.dot(up_) / depth, depth;
    }
    return pixels;
}

std::optional<Vector> Perspective::on_plane(double x, double y, const Plane& plane) const {
    const Eigen::Vector3d ray =
        focal_length_ * forward_ + (x - width_ / 2) * right_ - (y - height_ / 2) * up_;
    const double along =
        (vector_of(plane.origin) - eye_).dot(vector_of(plane.normal)) / ray.dot(vector_of(plane.normal));
    if (!std::isfinite(along) || along <= 0) return std::nullopt;
    return (eye_ + along * ray).transpose();
}

Camera Perspective::orbited(double x, double y) const {
    // A turntable: the third axis stays upright, and the camera stops at the poles.
    const double elevation = std::asin(std::clamp(-forward_.z(), -1.0, 1.0));
    const double raised =
        std::clamp(elevation + y * radians_for_a_pixel, -std::numbers::pi / 2, std::numbers::pi / 2) -
        elevation;
    const Eigen::Quaterniond turn = Eigen::AngleAxisd(-x * radians_for_a_pixel, Eigen::Vector3d::UnitZ()) *
                                    Eigen::AngleAxisd(-raised, right_);
    return {triple_of(focus_ + turn * (eye_ - focus_)), triple_of(focus_), triple_of(turn * up_)};
}

Camera Perspective::panned(double x, double y) const {
    const Eigen::Vector3d move = (y * up_ - x * right_) * (focus_ - eye_).norm() / focal_length_;
    return {triple_of(eye_ + move), triple_of(focus_ + move), triple_of(up_)};
}

Camera Perspective::zoomed(double factor) const {
    return {triple_of(focus_ + (eye_ - focus_) / factor), triple_of(focus_), triple_of(up_)};
}

Plane Perspective::slid(Plane plane, double x, double y) const {
    const Eigen::Vector3d normal = vector_of(plane.normal).normalized();
    Eigen::Vector2d on_screen(normal.dot(right_), -normal.dot(up_));
    // Seen head on, the normal has no direction on the screen, and dragging up brings the plane nearer.
    if (on_screen.norm() < 0.3) on_screen = {0, normal.dot(forward_)};
    const double pixels = on_screen.dot(Eigen::Vector2d(x, y)) / on_screen.squaredNorm();
    plane.origin = triple_of(vector_of(plane.origin) +
                             normal * pixels * (vector_of(plane.origin) - eye_).norm() / focal_length_);
    return plane;
}

Plane Perspective::tilted(Plane plane, double x, double y) const {
    plane.normal =
        triple_of((vector_of(plane.normal).normalized() + 2 * radians_for_a_pixel * (x * right_ - y * up_))
                      .normalized());
    return plane;
}

Matrix box_corners(const std::vector<Interval>& box) {
    Matrix corners(8, 3);
    for (Index i = 0; i < 8; ++i) {
        for (Index a = 0; a < 3; ++a) corners(i, a) = (i >> a & 1) != 0 ? box[a].high : box[a].low;
    }
    return corners;
}

Camera camera_for(const std::vector<Interval>& box, const Point3& direction, double width, double height) {
    const Matrix corners = box_corners(box);
    const Eigen::Vector3d centre = corners.colwise().mean().transpose();
    const Eigen::Vector3d back = vector_of(direction).normalized();
    const Eigen::Vector3d right =
        (std::abs(back.z()) > 0.99 ? Eigen::Vector3d::UnitY() : Eigen::Vector3d::UnitZ())
            .cross(back)
            .normalized();
    const Eigen::Vector3d up = back.cross(right);
    const double slope = std::tan(view_angle_degrees * std::numbers::pi / 360);
    double distance = 0;
    for (const auto& corner : corners.rowwise()) {
        const Eigen::Vector3d offset = corner.transpose() - centre;
        const double sideways =
            std::abs(offset.dot(right)) / (slope * std::max(0.5 * width, 0.94 * width - 130) / height);
        distance = std::max(distance,
                            offset.dot(back) + std::max(sideways, std::abs(offset.dot(up)) / (0.86 * slope)));
    }
    return {triple_of(centre + distance * back), triple_of(centre), triple_of(up)};
}

}  // namespace plml
