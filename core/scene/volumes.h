#pragma once

#include "core/scene/drawing.h"
#include "core/scene/palette.h"
#include "core/scene/projection.h"
#include "core/scene/surface_net.h"

// Decision regions and weight fields in three dimensions, as surfaces in a projection's places.
namespace plml {

class RegionVolume {
public:
    RegionVolume(const Classifier& classifier, const Projection& projection, double samples,
                 const Control& control = {});

    /// A border between two shown classes appears once, in the colour of the one that takes less room.
    std::vector<Surface> surfaces(const std::vector<int>& hidden_classes, const Palette& palette) const;

private:
    Lattice lattice_;
    std::vector<int> labels_;
    SurfaceNet net_;
};

inline constexpr std::array weight_levels{0.15, 0.35, 0.6};

/// Nested surfaces, one for each of `weight_levels`.
std::vector<Surface> weight_shells(const Classifier& classifier, const Projection& projection, int anchor,
                                   double samples, const Palette& palette, const Control& control = {});

}  // namespace plml
