#pragma once

#include "core/interact/picking.h"
#include "core/scene/volume_scene.h"

// Where the things go that are painted flat over the 3D picture.
namespace plml {

/// The ticks and the name along one edge of the box.
struct VolumeAxis {
    std::string name;
    Pixel middle;
    /// Away from the box, and of length 1.
    Pixel outward;
    /// Of the name, in radians.
    double angle = 0;
    std::vector<std::pair<Pixel, std::string>> ticks;
};

/// Those that are long enough to be read.
std::vector<VolumeAxis> volume_axes(const Projection& projection, const Perspective& perspective,
                                    double magnification);

/// The flagged points, which nothing should hide, and the labels.
Drawing marks_in_front(const VolumeScene& scene);

struct PlaneHandles {
    Pixel slide;
    Pixel tilt;
};
PlaneHandles plane_handles(const Plane& plane, const Projection& projection, const Perspective& perspective);

}  // namespace plml
