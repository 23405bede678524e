#pragma once

#include "core/scene/layer.h"
#include "core/scene/scene.h"

namespace plml {

/// The part of the 3D view that is taken away: all that lies in front of every one of these planes.
struct Cut {
    std::vector<Plane> planes;  ///< Empty if nothing is. Their normals have length 1.

    bool removes(const Point3& place) const;
    /// Takes the markers and lines out, and trims the surfaces to the faces of the cut.
    Drawing applied_to(Drawing drawing) const;
    bool operator==(const Cut&) const = default;
};

/// A flat polygon in the 3D view, with a picture on it.
struct PlanePicture {
    std::vector<Vertex> corners;
    std::vector<std::array<float, 2>> texture_places;  ///< For each corner, from the background's top left.
    Drawing drawing;
    /// If so, it hides what is behind it, except where its pixels have no opacity.
    bool solid = false;
};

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
