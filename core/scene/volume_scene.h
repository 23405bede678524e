#pragma once

#include "core/scene/marks.h"
#include "core/scene/raster.h"
#include "core/scene/volumes.h"

namespace plml {

/// The cutting plane within the box, and the map on it.
struct PlanePicture {
    std::vector<Vertex> corners;
    std::vector<std::array<float, 2>> texture_places;  ///< For each corner, from the raster's top left.
    Raster raster;
};

struct VolumeMarks {
    struct Mark {
        Vertex at;
        Rgb colour;
        int label = 0;
        MarkKind kind = MarkKind::training;
    };

    std::vector<Mark> points;
    double point_radius = 3;
    std::vector<Mark> anchors;
    Mesh ellipsoids;
    Mesh graph;
};

/// The 3D view as plain geometry, in the projection's places. Parts that did not change are the same objects.
struct VolumeScene {
    SceneInput input;
    std::shared_ptr<const Projection> projection;
    std::shared_ptr<const VolumeMarks> marks;
    std::shared_ptr<const std::vector<Surface>> surfaces;
    std::shared_ptr<const PlanePicture> plane;
    bool finished = false;  ///< Whether no finer scene will follow.
};

/// Builds scenes from coarse to fine, keeping what the last one had in common with the next. For one thread.
class VolumeBuilder {
public:
    using Publish = std::function<void(std::shared_ptr<const VolumeScene>)>;

    /// `until_first` governs the work up to the first scene, and `afterwards` the rest.
    void build(const SceneInput& input, const Control& until_first, const Control& afterwards,
               const Publish& publish);

private:
    void adopt(const SceneInput& input);
    void make_surfaces(int samples, const Control& control);

    std::optional<VolumeScene> scene_;
    std::optional<RegionVolume> regions_;
    double region_samples_ = 0;
    int surface_samples_ = 0;
};

}  // namespace plml
