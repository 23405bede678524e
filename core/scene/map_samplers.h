#pragma once

#include "core/base/matrix.h"
#include "core/scene/layer.h"
#include "core/scene/raster.h"
#include "core/scene/scene.h"

#include <functional>
#include <vector>

namespace plml {

// Lines of equal value through a grid of samples, by marching squares. A line is a matrix of (column, row).

using GridValues = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The closed rings around the samples that are above `level`. They close half a step outside the grid.
std::vector<Matrix> contour_rings(const GridValues& values, float level);

/// With as few of its points as stay within `tolerance` of it, by Douglas and Peucker's method.
Matrix simplified(const Matrix& line, double tolerance);

/// Light enough that a region of two samples' width survives.
GridValues blurred(GridValues values);

// Contours and areas on a map, in its projection's places.

/// `values` are sampled every `step` device pixels.
void draw_contours(const Scene& scene, const GridValues& values, int step, double level, const Stroke& stroke,
                   Drawing& drawing);

/// The rings around the samples at which `inside` is 1 and not 0, without their stair steps.
std::vector<Matrix> area_rings(const Scene& scene, const GridValues& inside, int step);

/// The class at each pixel of a map.
class RegionSampler final : public Sampler {
public:
    RegionSampler(const Scene& scene, const std::shared_ptr<const Fit>& fit, int anchor = -1);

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

/// Fades the background, and ends the lines, where the data ends. `mask` is kept for the next call.
void fade_far_from_data(const Scene& scene, Raster& mask, Drawing& drawing);

/// A smooth field over a map, which need not be sampled at every pixel. Each sample has a few channels.
class FieldSampler : public Sampler {
public:
    static constexpr int channels = 3;
    using Sample = Eigen::Array<float, 1, channels>;
    using Samples = Eigen::Array<float, Eigen::Dynamic, channels, Eigen::RowMajor>;

    using Sampler::Sampler;

    bool is_sharp() const final { return has_step(4) || gave_up_; }
    void refine(const Control& control) final;
    void complete(const Control& control) final;

    /// Device pixels between samples.
    int step() const { return frame_.step; }
    GridValues channel(int which) const;
    Raster shaded(const std::function<Rgb(const Sample&)>& colour) const;

private:
    /// For each of the projection's places.
    virtual Samples sample(const Matrix& places, const Control& control) const = 0;

    /// Whether the samples are at most so many logical pixels apart.
    bool has_step(double pixels) const {
        return frame_.width > 0 && frame_.step <= pixels * scene().pixel_ratio;
    }

    Raster frame_;  ///< Without pixels.
    Samples samples_;
    bool gave_up_ = false;
};

/// One small picture of the map for each anchor, with that anchor's weight alone. All share one scale.
struct AnchorSheet {
    std::vector<Drawing> maps;
    LegendEntry scale;
};

/// The scene is a map, and has a fit.
AnchorSheet anchor_sheet(const Scene& scene, const Control& control = {});

}  // namespace plml
