#include "core/scene/volume_samplers.h"

#include "core/base/stopwatch.h"

namespace plml {

void VolumeSampler::refine(const Control& control) {
    constexpr double quick_seconds = 0.03;
    const Stopwatch watch;
    sample(next_samples_, control);
    next_samples_ *= 8;
    // If the model is quick, a middle level would only delay the last.
    if (watch.seconds() < quick_seconds) next_samples_ = std::max(next_samples_, finest);
    if (too_slow(watch.seconds())) next_samples_ = finest + 1;
}

void RegionVolumeSampler::sample(double samples, const Control& control) {
    volume_ = std::make_unique<RegionVolume>(classifier(), *scene().projection, samples, control);
}

void WeightShellSampler::sample(double samples, const Control& control) {
    shells_ =
        weight_shells(classifier(), *scene().projection, anchor_, samples, scene().input.palette, control);
}

}  // namespace plml
