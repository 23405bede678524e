#pragma once

#include "core/scene/map_geometry.h"
#include "core/scene/marks.h"
#include "core/scene/raster.h"

namespace plml {

struct MapRequest {
    SceneInput input;
    MapGeometry geometry;
    double pixel_ratio = 1;

    bool operator==(const MapRequest&) const = default;
};

/// The map as plain geometry, in logical pixels.
struct MapMarks {
    struct Point {
        Point2 at;
        int label;
        MarkKind kind;
        float opacity;
    };
    struct Anchor {
        Point2 at;
        bool pinned;
        float opacity;
    };
    struct Outline {
        Matrix points;
        bool capped;
        float opacity;
    };

    std::vector<Point> points;
    double point_radius = 3;
    std::vector<Anchor> anchors;
    std::vector<Outline> ellipses;
    std::vector<std::array<Point2, 2>> edges;
};

MapMarks map_marks(const MapRequest& request, const Control& control = {});

/// The colours behind the marks: regions, weights and disagreement, made from coarse to fine.
class MapBackground {
public:
    explicit MapBackground(const MapRequest& request);

    /// Takes over the regions of an earlier picture, if they are the same ones.
    void reuse(const MapBackground& earlier);

    /// Whether every border is in its final place. One more step may still check the pixels between borders.
    bool is_sharp() const;
    bool is_empty() const { return !regions_ && !shows_weights(); }
    void improve(const Control& control);
    /// Empty if no layer colours the background. Call `improve` first, unless it is sharp.
    Raster raster() const;

private:
    Matrix points_at(const Matrix& device_pixels) const;
    RegionGrid::Classify classify(const Fit& fit, const Control& control) const;
    void refine_regions(const Control& control);
    bool shows_weights() const {
        return request_.input.fit && request_.input.view.layers.has(Layer::weights);
    }
    bool regions_pending() const { return regions_ && !regions_->is_finest() && !regions_too_slow_; }

    MapRequest request_;
    int width_;
    int height_;
    std::optional<RegionGrid> regions_;
    std::optional<RegionGrid> baseline_regions_;
    Raster weights_;
    double seconds_per_sample_ = 0;
    bool regions_too_slow_ = false;
    bool weights_too_slow_ = false;
};

}  // namespace plml
