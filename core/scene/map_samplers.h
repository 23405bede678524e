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

/// A smooth field of colour over a map, which need not be sampled at every pixel.
class ShadeSampler : public Sampler {
public:
    using Sampler::Sampler;

    bool is_sharp() const final { return has_step(4) || gave_up_; }
    void refine(const Control& control) final;
    void complete(const Control& control) final;

    const Raster& raster() const { return raster_; }

private:
    /// Writes a colour for each of the projection's places.
    virtual void shade(const Matrix& places, std::uint32_t* colours, const Control& control) const = 0;

    /// Whether the samples are at most so many logical pixels apart.
    bool has_step(double pixels) const {
        return raster_.width > 0 && raster_.step <= pixels * scene().pixel_ratio;
    }

    Raster raster_;
    bool gave_up_ = false;
};

/// The colour of one anchor's weight, or for -1, of the strongest anchor's.
class WeightSampler final : public ShadeSampler {
public:
    WeightSampler(const Scene& scene, const std::shared_ptr<const Fit>& fit, int anchor);

private:
    void shade(const Matrix& places, std::uint32_t* colours, const Control& control) const override;

    WeightColours colours_;
};

}  // namespace plml
