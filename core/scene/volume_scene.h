#pragma once

#include "core/project/view_state.h"
#include "core/scene/layer.h"
#include "core/scene/scene.h"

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
Lines box_edges(const std::vector<Interval>& box, const Palette& palette);

/// The part of the 3D view that is taken away: all that lies in front of every one of these planes.
struct Cut {
    std::vector<Plane> planes;  ///< Empty if nothing is. Their normals have length 1.

    bool removes(const Point3& place) const;
    /// Takes the markers and lines out, and trims the surfaces to the faces of the cut.
    Drawing applied_to(Drawing drawing) const;
    bool operator==(const Cut&) const = default;
};

/// A flat polygon in the 3D view, with a picture on it.
struct PlanePicture {
    std::vector<Vertex> corners;
    std::vector<std::array<float, 2>> texture_places;  ///< For each corner, from the background's top left.
    Drawing drawing;
    /// If so, it hides what is behind it, except where its pixels have no opacity.
    bool solid = false;
};

/// All that the 3D view draws. Parts that did not change are the same objects.
struct VolumeScene {
    SceneInput input;
    std::shared_ptr<const Projection> projection;
    std::shared_ptr<const Drawing> marks;
    std::shared_ptr<const Drawing> fields;
    /// The slice plane if it is shown, and the faces of the cut.
    std::shared_ptr<const std::vector<PlanePicture>> planes;
    Cut cut;
    bool finished = false;  ///< Whether no finer scene will follow.

    std::vector<LegendEntry> legend() const;
};

/// Builds scenes from coarse to fine, keeping what the last one had in common with the next. For one thread.
class VolumeBuilder {
public:
    using Publish = std::function<void(std::shared_ptr<const VolumeScene>)>;

    explicit VolumeBuilder(Quality quality) : quality_(quality) {}

    /// `until_first` governs the work up to the first scene, and `afterwards` the rest.
    void build(const SceneInput& input, const Control& until_first, const Control& afterwards,
               const Publish& publish);

private:
    VolumeScene reusing_latest(const SceneInput& input) const;

    Quality quality_;
    std::shared_ptr<const VolumeScene> latest_;
    std::unique_ptr<Fields> fields_;
};

}  // namespace plml
