#include "core/scene/surface_net.h"

#include <Eigen/Geometry>

#include <algorithm>
#include <numeric>

namespace plml {
namespace {

/// They come in small cubes, so that whoever locates them asks about one neighbourhood at a time.
std::vector<SurfaceNet::Crossing> find_crossings(const Lattice& lattice, const std::vector<int>& labels) {
    std::vector<SurfaceNet::Crossing> crossings;
    lattice.visit_by_cubes(1, [&](int from, const std::array<int, 3>& place) {
        for (int axis = 0; axis < 3; ++axis) {
            const int to = from + lattice.stride(axis);
            if (place.at(axis) + 1 < lattice.counts.at(axis) && labels[from] != labels[to])
                crossings.push_back({from, to});
        }
    });
    return crossings;
}

/// The four cells around an edge, each named by its first corner, or -1 outside the lattice.
std::array<int, 4> cells_around(const Lattice& lattice, const SurfaceNet::Crossing& edge) {
    const int axis = (edge.to - edge.from >= lattice.stride(1)) + (edge.to - edge.from >= lattice.stride(2));
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const auto cell = [&](int back_u, int back_v) {
        const int at_u = lattice.place(edge.from, u) - back_u;
        const int at_v = lattice.place(edge.from, v) - back_v;
        const bool inside =
            at_u >= 0 && at_v >= 0 && at_u + 1 < lattice.counts.at(u) && at_v + 1 < lattice.counts.at(v);
        return inside ? edge.from - back_u * lattice.stride(u) - back_v * lattice.stride(v) : -1;
    };
    return {cell(1, 1), cell(0, 1), cell(0, 0), cell(1, 0)};
}

Eigen::Map<Eigen::Vector3f> as_vector(Vertex& vertex) {
    return Eigen::Map<Eigen::Vector3f>(vertex.data());
}

void add_normals(Mesh& mesh) {
    mesh.normals.assign(mesh.vertices.size(), {});
    for (const auto& [a, b, c] : mesh.triangles) {
        const Eigen::Vector3f corner = as_vector(mesh.vertices[a]);
        const Eigen::Vector3f normal =
            (as_vector(mesh.vertices[b]) - corner).cross(as_vector(mesh.vertices[c]) - corner);
        for (const int vertex : {a, b, c}) as_vector(mesh.normals[vertex]) += normal;
    }
    for (Vertex& normal : mesh.normals) as_vector(normal).normalize();
}

/// The sides that only one face has. Each starts at its lower vertex.
std::vector<std::array<int, 2>> unshared(const std::vector<std::array<int, 2>>& sides, std::size_t vertices) {
    std::vector<int> first(vertices + 1);
    for (const auto& side : sides) ++first[side[0]];
    std::partial_sum(first.begin(), first.end(), first.begin());
    std::vector<int> ends(sides.size());
    for (const auto& [from, to] : sides) ends[--first[from]] = to;
    std::vector<std::array<int, 2>> alone;
    for (const auto& [from, to] : sides) {
        if (std::count(ends.begin() + first[from], ends.begin() + first[from + 1], to) == 1)
            alone.push_back({from, to});
    }
    return alone;
}

}  // namespace

Vertex vertex_of(const Eigen::Ref<const Vector>& point) {
    return {static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])};
}

Lattice::Lattice(const std::vector<Interval>& box, double samples) {
    Eigen::Array3d sides;
    for (int axis = 0; axis < 3; ++axis) {
        low[axis] = box[axis].low;
        sides[axis] = box[axis].high - box[axis].low;
    }
    const Eigen::Array3d shape = (sides / sides.maxCoeff()).max(0.1);
    for (int axis = 0; axis < 3; ++axis) {
        counts.at(axis) =
            std::max(3, static_cast<int>(std::lround(shape[axis] * std::cbrt(samples / shape.prod()))));
        step[axis] = sides[axis] / (counts.at(axis) - 1);
    }
}

Eigen::RowVector3d Lattice::position(int sample) const {
    return (low + step * Eigen::Array3d(place(sample, 0), place(sample, 1), place(sample, 2))).transpose();
}

Matrix Lattice::positions(Index begin, Index end) const {
    Matrix all(end - begin, 3);
    for (Index sample = begin; sample < end; ++sample)
        all.row(sample - begin) = position(static_cast<int>(sample));
    return all;
}

SurfaceNet::SurfaceNet(const Lattice& lattice, const std::vector<int>& labels,
                       const std::function<void(std::vector<Crossing>&)>& locate, const Control& control) {
    std::vector<Crossing> crossings = find_crossings(lattice, labels);
    locate(crossings);
    control.check();
    std::vector<int> vertex_of_cell(lattice.size(), -1);
    std::vector<float> counts;
    for (const Crossing& crossing : crossings) {
        const Eigen::RowVector3d at = (1 - crossing.share) * lattice.position(crossing.from) +
                                      crossing.share * lattice.position(crossing.to);
        Face face{cells_around(lattice, crossing), labels[crossing.from], labels[crossing.to]};
        for (int& corner : face.corners) {
            if (corner < 0) continue;
            int& vertex = vertex_of_cell[corner];
            if (vertex < 0) {
                vertex = static_cast<int>(vertices_.size());
                vertices_.emplace_back();
                counts.push_back(0);
            }
            as_vector(vertices_[vertex]) += at.transpose().cast<float>();
            ++counts[vertex];
            corner = vertex;
        }
        if (std::ranges::min(face.corners) >= 0) faces_.push_back(face);
    }
    for (std::size_t vertex = 0; vertex < vertices_.size(); ++vertex)
        as_vector(vertices_[vertex]) /= counts[vertex];
}

std::set<std::pair<int, int>> SurfaceNet::meetings() const {
    std::set<std::pair<int, int>> pairs;
    for (const Face& face : faces_) pairs.insert(std::minmax(face.behind, face.in_front));
    return pairs;
}

Mesh SurfaceNet::border(int label, int other) const {
    Mesh mesh;
    std::vector<int> renumbered(vertices_.size(), -1);
    std::vector<std::array<int, 2>> sides;
    for (Face face : faces_) {
        if (std::minmax(face.behind, face.in_front) != std::minmax(label, other)) continue;
        if (face.in_front == label) std::ranges::reverse(face.corners);
        for (int& corner : face.corners) {
            if (renumbered[corner] < 0) {
                renumbered[corner] = static_cast<int>(mesh.vertices.size());
                mesh.vertices.push_back(vertices_[corner]);
            }
            corner = renumbered[corner];
        }
        const auto [a, b, c, d] = face.corners;
        mesh.triangles.insert(mesh.triangles.end(), {{a, b, c}, {a, c, d}});
        for (const auto& [from, to] : {std::pair{a, b}, {b, c}, {c, d}, {d, a}})
            sides.push_back({std::min(from, to), std::max(from, to)});
    }
    add_normals(mesh);
    mesh.lines = unshared(sides, mesh.vertices.size());
    return mesh;
}

}  // namespace plml
