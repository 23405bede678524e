#pragma once

#include "core/scene/sampler.h"
#include "core/scene/volumes.h"

namespace plml {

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
