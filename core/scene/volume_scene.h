#pragma once

#include "core/scene/layer_drawing.h"
#include "core/scene/plane_pictures.h"

namespace plml {

/// All that the 3D view draws. Parts that did not change are the same objects.
struct VolumeScene {
    SceneInput input;
    std::shared_ptr<const Projection> projection;
    std::shared_ptr<const Drawing> marks;
    std::shared_ptr<const Drawing> fields;
    /// The slice plane if it is shown, and the faces of the cut.
    std::shared_ptr<const std::vector<PlanePicture>> planes;
    Cut cut;
    bool finished = false;  ///< Whether no finer scene will follow.

    std::vector<LegendEntry> legend() const;
};

/// Builds scenes from coarse to fine, keeping what the last one had in common with the next. For one thread.
class VolumeBuilder {
public:
    using Publish = std::function<void(std::shared_ptr<const VolumeScene>)>;

    explicit VolumeBuilder(Quality quality) : quality_(quality) {}

    /// `until_first` governs the work up to the first scene, and `afterwards` the rest.
    void build(const SceneInput& input, const Control& until_first, const Control& afterwards,
               const Publish& publish);

private:
    VolumeScene reusing_latest(const SceneInput& input) const;

    Quality quality_;
    std::shared_ptr<const VolumeScene> latest_;
    std::unique_ptr<Fields> fields_;
};

}  // namespace plml
