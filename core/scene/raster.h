#pragma once

#include "core/scene/drawing.h"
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

/// From 0 to 1, at a device pixel.
float mask_at(const Raster& mask, double x, double y);

}  // namespace plml
