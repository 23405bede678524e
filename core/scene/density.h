#pragma once

#include "core/scene/scene.h"

namespace plml {

/// Points too many to draw one by one. A cell of two pixels takes the mean colour of its points, so that the
/// order of drawing hides no class, and is the more opaque the more it holds.
class Density {
public:
    explicit Density(const Scene& scene);

    void add(const Point3& place, const Rgb& colour, float weight);
    Raster raster() const;

private:
    Eigen::Affine2d to_cells_;
    Raster frame_;
    /// Red, green, blue and the count.
    std::vector<Eigen::Array4f> sums_;
};

}  // namespace plml
