#pragma once

#include "core/scene/drawing.h"
#include "core/scene/nearness.h"
#include "core/scene/palette.h"
#include "core/scene/projection.h"
#include "core/scene/surface_net.h"

// Decision regions and weight fields in three dimensions, as surfaces in a projection's places.
namespace plml {

class RegionVolume {
public:
    RegionVolume(const Classifier& classifier, const Projection& projection, double samples,
                 const Control& control = {});

    /// Each side of a border has the colour of the class on that side, unless that is hidden. They fade away
    /// from the data.
    std::vector<Surface> surfaces(const std::vector<int>& hidden_classes, const Palette& palette) const;

private:
    Lattice lattice_;
    std::vector<int> labels_;
    SurfaceNet net_;
    Nearness nearness_;
    bool has_gaps_;
};

inline constexpr std::array weight_levels{0.15, 0.35, 0.6};

/// Nested surfaces, one for each of `weight_levels`.
std::vector<Surface> weight_shells(const Classifier& classifier, const Projection& projection, int anchor,
                                   double samples, const Palette& palette, const Control& control = {});

}  // namespace plml
