#pragma once

#include "core/base/control.h"
#include "core/scene/drawing.h"
#include "core/scene/layer.h"
#include "core/scene/projection.h"

#include <array>
#include <functional>
#include <set>
#include <vector>

// Decision regions and weight fields in three dimensions, as surfaces in a projection's places.

namespace plml {

/// Evenly spaced samples of a box, x varying fastest. The cells are as near to cubes as the box allows.
struct Lattice {
    Lattice(const std::vector<Interval>& box, double samples);

    std::array<int, 3> counts{};
    Eigen::Array3d low;
    Eigen::Array3d step;

    int size() const { return counts[0] * counts[1] * counts[2]; }
    int stride(int axis) const { return std::array{1, counts[0], counts[0] * counts[1]}.at(axis); }
    int place(int sample, int axis) const { return sample / stride(axis) % counts.at(axis); }
    Eigen::RowVector3d position(int sample) const;
    Matrix positions(std::span<const int> samples) const;

    /// Calls `visit(sample, place)` for every `spacing`-th sample along each axis, in cubes of eight.
    /// Searches from one cube take much the same way.
    template <class Visit>
    void visit_by_cubes(int spacing, const Visit& visit) const {
        const auto visit_cube = [&](int x, int y, int z) {
            for (int corner = 0; corner < 8; ++corner) {
                const std::array at{x + corner % 2 * spacing, y + corner / 2 % 2 * spacing,
                                    z + corner / 4 * spacing};
                if (at[0] < counts[0] && at[1] < counts[1] && at[2] < counts[2])
                    visit(at[0] + at[1] * stride(1) + at[2] * stride(2), at);
            }
        };
        for (int z = 0; z < counts[2]; z += 2 * spacing) {
            for (int y = 0; y < counts[1]; y += 2 * spacing) {
                for (int x = 0; x < counts[0]; x += 2 * spacing) visit_cube(x, y, z);
            }
        }
    }
};

/// The surfaces between differently labelled samples of a lattice: one vertex in each cell that they pass
/// through, and one quadrilateral across each edge whose ends differ.
class SurfaceNet {
public:
    struct Crossing {
        int from;
        int to;
        double share = 0.5;  ///< How far from `from` the surface is.
    };

    /// `locate` may improve the crossings' shares, which makes the surfaces smooth.
    SurfaceNet(const Lattice& lattice, const std::vector<int>& labels,
               const std::function<void(std::vector<Crossing>&)>& locate, const Control& control = {});

    /// The pairs of labels that meet, each with the lower one first.
    std::set<std::pair<int, int>> meetings() const;
    /// The faces between two labels, with normals out of the first.
    Mesh border(int label, int other) const;

private:
    struct Face {
        std::array<int, 4> corners;  ///< Anticlockwise, seen from the side of `in_front`.
        int behind;
        int in_front;
    };

    std::vector<Vertex> vertices_;
    std::vector<Face> faces_;
};

class RegionVolume {
public:
    RegionVolume(const Classifier& classifier, const Projection& projection, double samples,
                 const Control& control = {});

    /// Each side of a border has the colour of the class on that side, unless that is hidden. They fade away
    /// from the data.
    std::vector<Surface> surfaces(const std::vector<int>& hidden_classes, const Palette& palette) const;

private:
    Lattice lattice_;

    SurfaceNet net_;
    Nearness nearness_;
    bool has_gaps_;
};

inline constexpr std::array weight_levels{0.15, 0.35, 0.6};

/// Nested surfaces, one for each of `weight_levels`.
std::vector<Surface> weight_shells(const Classifier& classifier, const Projection& projection, int anchor,
                                   double samples, const Palette& palette, const Control& control = {});

/// Samples the 3D view's box on lattices of up to 64³ places: for a `RegionVolume`, or for `weight_shells`.
template <class Volume>
class VolumeSampler final : public Sampler {
public:
    using Sampler::Sampler;

    bool is_sharp() const override { return next_samples_ > finest; }
    void refine(const Control& control) override {
        constexpr double quick_seconds = 0.03;
        const Stopwatch watch;
        if constexpr (std::is_same_v<Volume, RegionVolume>) {
            volume_ = std::make_unique<Volume>(classifier(), projection(), next_samples_, control);
        } else {
            volume_ = std::make_unique<Volume>(weight_shells(classifier(), projection(), anchor(),
                                                             next_samples_, scene().input.palette, control));
        }
        next_samples_ *= 8;
        // If the model is quick, a middle level would only delay the last.
        if (watch.seconds() < quick_seconds) next_samples_ = std::max(next_samples_, finest);
        if (too_slow(watch.seconds())) next_samples_ = finest + 1;
    }

    /// Needs a first level.
    const Volume& volume() const { return *volume_; }

private:
    static constexpr int finest = 64 * 64 * 64;
    int next_samples_ = scene().quality == Quality::exact ? finest : 16 * 16 * 16;
    std::unique_ptr<Volume> volume_;
};

using RegionVolumeSampler = VolumeSampler<RegionVolume>;
using WeightShellSampler = VolumeSampler<std::vector<Surface>>;

}  // namespace plml
