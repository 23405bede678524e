#pragma once

#include "core/scene/raster.h"
#include "core/scene/sampler.h"

namespace plml {

/// The class at each pixel of a map.
class RegionSampler final : public Sampler {
public:
    RegionSampler(const Scene& scene, const std::shared_ptr<const Fit>& fit);

    bool is_sharp() const override { return grid_.is_finest() || gave_up_; }
    void refine(const Control& control) override;
    /// Asks about the pixels between borders too, where an island may have been missed.
    void complete(const Control& control) override;

    const RegionGrid& grid() const { return grid_; }

private:
    RegionGrid::Classify classify(const Control& control) const;

    RegionGrid grid_;
    double seconds_per_sample_ = 0;
    bool gave_up_ = false;
};

/// Draws only the borders between the classes, over whatever the background shows.
void draw_class_borders(const RegionGrid& regions, const Palette& palette, Drawing& drawing);

/// White where the projection's way back holds, and black in its gaps.
Raster presence_mask(const Scene& scene, int step);

/// The colour of the weights at each pixel of a map: of one anchor's, or for -1, of the strongest anchor's.
class WeightSampler final : public Sampler {
public:
    WeightSampler(const Scene& scene, const std::shared_ptr<const Fit>& fit, int anchor);

    bool is_sharp() const override { return has_step(4) || gave_up_; }
    void refine(const Control& control) override;
    void complete(const Control& control) override;

    const Raster& raster() const { return raster_; }

private:
    /// Whether the samples are at most so many logical pixels apart.
    bool has_step(double pixels) const {
        return raster_.width > 0 && raster_.step <= pixels * scene().pixel_ratio;
    }

    WeightColours colours_;
    Raster raster_;
    bool gave_up_ = false;
};

}  // namespace plml
