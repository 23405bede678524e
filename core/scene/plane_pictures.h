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

/// A flat polygon in the 3D view, with a picture on it.
struct PlanePicture {
    std::vector<Vertex> corners;
    std::vector<std::array<float, 2>> texture_places;  ///< For each corner, from the background's top left.
    Drawing drawing;
    /// If so, it hides what is behind it, except where its pixels have no opacity.
    bool solid = false;
};

/// The slice plane within the box, with the map's fields on it.
PlanePicture plane_picture(const Scene& volume, const Control& control);

/// The faces that a cut lays open, coloured by class as far as the data reaches. The scene has a fit.
std::vector<PlanePicture> cut_faces(const Scene& volume, const Cut& cut, const Control& control);

}  // namespace plml
