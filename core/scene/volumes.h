#pragma once

#include "core/scene/drawing.h"
#include "core/scene/nearness.h"
#include "core/scene/palette.h"
#include "core/scene/projection.h"
#include "core/scene/sampler.h"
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

/// Samples the 3D view's box on lattices of up to 64³ places.
class VolumeSampler : public Sampler {
public:
    using Sampler::Sampler;

    bool is_sharp() const final { return next_samples_ > finest; }
    void refine(const Control& control) final;

private:
    virtual void sample(double samples, const Control& control) = 0;

    static constexpr int finest = 64 * 64 * 64;
    int next_samples_ = scene().quality == Quality::exact ? finest : 16 * 16 * 16;
};

class RegionVolumeSampler final : public VolumeSampler {
public:
    using VolumeSampler::VolumeSampler;

    /// Needs a first level.
    const RegionVolume& volume() const { return *volume_; }

private:
    void sample(double samples, const Control& control) override;

    std::unique_ptr<RegionVolume> volume_;
};

class WeightShellSampler final : public VolumeSampler {
public:
    WeightShellSampler(const Scene& scene, const std::shared_ptr<const Fit>& fit, int anchor)
        : VolumeSampler(scene, fit), anchor_(anchor) {}

    const std::vector<Surface>& shells() const { return shells_; }

private:
    void sample(double samples, const Control& control) override;

    int anchor_;
    std::vector<Surface> shells_;
};

}  // namespace plml
