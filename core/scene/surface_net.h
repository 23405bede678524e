#pragma once

#include "core/base/control.h"
#include "core/learn/settings.h"
#include "core/scene/palette.h"

#include <array>
#include <functional>
#include <set>
#include <vector>

namespace plml {

using Vertex = std::array<float, 3>;

Vertex vertex_of(const Eigen::Ref<const Vector>& point);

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
    Matrix positions(Index begin, Index end) const;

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

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<Vertex> normals;
    std::vector<std::array<int, 3>> triangles;
    /// Drawn as lines: for a surface, where it ends.
    std::vector<std::array<int, 2>> lines;
    /// For each vertex, unless they are empty.
    std::vector<Rgb> colours;
    std::vector<float> opacities;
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

}  // namespace plml
