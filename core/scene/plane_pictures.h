#pragma once

#include "core/scene/cutaway.h"

namespace plml {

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
