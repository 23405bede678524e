#pragma once

#include "core/scene/scene.h"

namespace plml {

/// The part of the 3D view that is taken away: all that lies in front of every one of these planes.
struct Cut {
    std::vector<Plane> planes;  ///< Empty if nothing is. Their normals have length 1.

    bool removes(const Point3& place) const;
    /// Takes the markers and lines out, and trims the surfaces to the faces of the cut.
    Drawing applied_to(Drawing drawing) const;
    bool operator==(const Cut&) const = default;
};

/// The cut that the view asks for, open towards the camera.
Cut cut_for(const SceneInput& input, const Projection& projection, const Control& control = {});

/// The part of a flat polygon that lies in front of a plane.
Matrix clipped_polygon(const Matrix& corners, const Plane& plane);

}  // namespace plml
