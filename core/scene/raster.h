#pragma once

#include "core/scene/drawing.h"
#include "core/scene/palette.h"
#include "core/scene/projection.h"
#include "core/scene/region_grid.h"

namespace plml {

/// Pale regions with softened, darker borders.
Raster shade_regions(const RegionGrid& regions, const Palette& palette);
/// Only the borders, over `field`, at the regions' resolution.
Raster outline_regions(const RegionGrid& regions, const Raster& field, const Palette& palette);
/// Stripes `raster` where two grids differ.
void hatch_differences(const RegionGrid& first, const RegionGrid& second, const Palette& palette,
                       double pixel_ratio, Raster& raster);

/// Fades `raster` to the paper where `mask` is dark.
void fade_by_mask(const Raster& mask, const Palette& palette, Raster& raster);

/// The colour for a row of weights: of one anchor's weight, or for -1, of the strongest anchor.
class WeightColours {
public:
    WeightColours(const Palette& palette, Index anchors, int anchor);
    Rgb of(const double* weights) const;

private:
    Rgb paper_;
    int anchor_;
    std::vector<Rgb> colours_;
};

}  // namespace plml
