#pragma once

#include "core/project/view_state.h"

namespace plml {

/// The 3D view's vertical angle of view.
inline constexpr double view_angle_degrees = 22;

/// How far a drag turns the view.
inline constexpr double radians_for_a_pixel = 0.007;

/// The matrix arithmetic of looking through a camera at a picture of some size.
class Perspective {
public:
    Perspective(const Camera& camera, double width, double height);

    /// Rows of x, y and depth. Behind the camera they are NaN.
    Matrix pixels_of(const Matrix& points) const;
    /// Where the ray through a pixel meets a plane, if it does in front of the camera.
    std::optional<Vector> on_plane(double x, double y, const Plane& plane) const;

    /// Each of these moves by a drag of so many pixels.
    Camera orbited(double x, double y) const;
    Camera panned(double x, double y) const;
    Camera zoomed(double factor) const;
    /// Slides along its normal, as far as the drag goes that way on the screen.
    Plane slid(Plane plane, double x, double y) const;
    Plane tilted(Plane plane, double x, double y) const;

private:
    Eigen::Vector3d eye_;
    Eigen::Vector3d focus_;
    Eigen::Vector3d forward_;
    Eigen::Vector3d right_;
    Eigen::Vector3d up_;
    double width_;
    double height_;
    double focal_length_;  ///< In pixels.
};

inline constexpr Point3 usual_viewpoint{0.42, -1, 0.38};

/// Looks at the box from `direction`, from just far enough to see all of it with room for labels.
Camera camera_for(const std::vector<Interval>& box, const Point3& direction, double width, double height);

/// Corner i has the high end of axis a if bit a of i is set.
Matrix box_corners(const std::vector<Interval>& box);

}  // namespace plml
