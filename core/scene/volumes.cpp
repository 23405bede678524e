#include "core/scene/volumes.h"

#include "core/base/parallel.h"

#include <Eigen/Geometry>

#include <algorithm>
#include <numeric>
#include <utility>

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

constexpr int unknown = -1;

/// The label of the even samples around a sample, if they agree. For an even sample, that is its own.
int agreed_label(const Lattice& lattice, const std::vector<int>& labels, const std::array<int, 3>& place) {
    int first = 0;
    std::array<int, 3> spans{};
    for (int axis = 0; axis < 3; ++axis) {
        const int odd = place.at(axis) % 2;
        if (place.at(axis) + odd >= lattice.counts.at(axis)) return unknown;
        first += (place.at(axis) - odd) * lattice.stride(axis);
        spans.at(axis) = 2 * odd * lattice.stride(axis);
    }
    const auto [x, y, z] = spans;
    const bool agree = std::ranges::all_of(std::array{x, y, z, x + y, x + z, y + z, x + y + z},
                                           [&](int span) { return labels[first + span] == labels[first]; });
    return agree ? labels[first] : unknown;
}

std::vector<int> filled_where_agreed(const Lattice& lattice, const std::vector<int>& even_labels) {
    std::vector<int> labels(lattice.size());
    parallel_blocks(lattice.counts[2], 1, [&](Index layer, Index /*end*/) {
        const auto z = static_cast<int>(layer);
        for (int y = 0; y < lattice.counts[1]; ++y) {
            for (int x = 0; x < lattice.counts[0]; ++x)
                labels[x + y * lattice.stride(1) + z * lattice.stride(2)] =
                    agreed_label(lattice, even_labels, {x, y, z});
        }
    });
    return labels;
}

/// A training point has its own class, however small its region, so the samples around it are always asked
/// about.
void forget_around(const Matrix& points, const Lattice& lattice, std::vector<int>& labels) {
    for (const auto& point : points.rowwise()) {
        int first = 0;
        for (int axis = 0; axis < 3; ++axis) {
            first += lattice.stride(axis) *
                     static_cast<int>(std::clamp((point[axis] - lattice.low[axis]) / lattice.step[axis], 0.0,
                                                 lattice.counts.at(axis) - 2.0));
        }
        for (int corner = 0; corner < 8; ++corner)
            labels[first + corner % 2 + corner / 2 % 2 * lattice.stride(1) + corner / 4 * lattice.stride(2)] =
                unknown;
    }
}

/// How many queries a thread takes at a time.
Index block_size(const Classifier& classifier) {
    return classifier.model().training_set->search->block_size();
}

/// Asks about every second sample along each axis, and then about those between that are near a border.
std::vector<int> classify_lattice(const Classifier& classifier, const Projection& projection,
                                  const Lattice& lattice, const Control& control) {
    std::vector<int> labels(lattice.size(), unknown);
    const auto ask_unknown = [&](int step) {
        Rows samples;
        lattice.visit_by_cubes(step, [&](int sample, const auto& /*place*/) {
            if (labels[sample] == unknown) samples.push_back(sample);
        });
        const auto ask = [&](Index begin, Index end) {
            const Matrix places = lattice.positions(std::span(samples).subspan(begin, end - begin));
            for (const int label : classes_at(classifier, projection, places, control.silent()))
                labels[samples[begin++]] = label;
        };
        parallel_blocks(std::ssize(samples), block_size(classifier), control, "Finding surfaces", ask);
    };
    ask_unknown(2);
    labels = filled_where_agreed(lattice, labels);
    forget_around(places_of(projection, *classifier.model().training_set), lattice, labels);
    ask_unknown(1);
    return labels;
}

/// Two halvings place each border to an eighth of a cell, and a vertex is the mean of several.
void place_crossings(const Classifier& classifier, const Projection& projection, const Lattice& lattice,
                     const std::vector<int>& labels, std::span<SurfaceNet::Crossing> crossings,
                     const Control& control) {
    Matrix places(std::ssize(crossings), 3);
    for (const double move : {0.25, 0.125}) {
        for (Index i = 0; i < places.rows(); ++i) {
            const SurfaceNet::Crossing& edge = crossings[i];
            places.row(i) =
                (1 - edge.share) * lattice.position(edge.from) + edge.share * lattice.position(edge.to);
        }
        const std::vector<int> found = classes_at(classifier, projection, places, control);
        for (std::size_t i = 0; i < found.size(); ++i)
            crossings[i].share += found[i] == labels[crossings[i].from] ? move : -move;
    }
}

SurfaceNet class_borders(const Classifier& classifier, const Projection& projection, const Lattice& lattice,
                         const Control& control) {
    const std::vector<int> labels = classify_lattice(classifier, projection, lattice, control);
    const auto locate = [&](std::span<SurfaceNet::Crossing> crossings) {
        const auto place = [&](Index begin, Index end) {
            place_crossings(classifier, projection, lattice, labels, crossings.subspan(begin, end - begin),
                            control.silent());
        };
        parallel_blocks(std::ssize(crossings), block_size(classifier), control.silent(), "", place);
    };
    return {lattice, labels, locate, control};
}

/// Cuts off what lies far from the data, along a rim. A surface that faded out would look like smoke.
void trim_mesh(const Nearness& nearness, Mesh& mesh) {
    Matrix places(std::ssize(mesh.vertices), 3);
    for (Index i = 0; i < places.rows(); ++i)
        places.row(i) = Eigen::RowVector3f::Map(mesh.vertices[i].data()).cast<double>();
    const Vector depths = nearness.at(places).array() - 0.5;
    const auto kept = [&](int vertex) { return depths[vertex] > 0; };
    const auto on_rim = [&](int inside, int outside) {
        const auto share = static_cast<float>(depths[inside] / (depths[inside] - depths[outside]));
        for (std::vector<Vertex>* list : {&mesh.vertices, &mesh.normals}) {
            Vertex between{};
            as_vector(between) =
                (1 - share) * as_vector((*list)[inside]) + share * as_vector((*list)[outside]);
            list->push_back(between);
        }
        return static_cast<int>(mesh.vertices.size()) - 1;
    };
    for (const auto& [from, to] : std::exchange(mesh.lines, {})) {
        if (kept(from) || kept(to))
            mesh.lines.push_back({kept(from) ? from : on_rim(to, from), kept(to) ? to : on_rim(from, to)});
    }
    for (std::array<int, 3> corners : std::exchange(mesh.triangles, {})) {
        const auto count = std::ranges::count_if(corners, kept);
        if (count == 3) mesh.triangles.push_back(corners);
        if (count % 3 == 0) continue;
        // The corner that is alone on its side comes first.
        while (kept(corners[0]) != (count == 1)) std::ranges::rotate(corners, corners.begin() + 1);
        const auto [a, b, c] = corners;
        const auto [ab, ac] =
            count == 1 ? std::array{on_rim(a, b), on_rim(a, c)} : std::array{on_rim(b, a), on_rim(c, a)};
        mesh.lines.push_back({ab, ac});
        if (count == 1) {
            mesh.triangles.push_back({a, ab, ac});
        } else {
            mesh.triangles.insert(mesh.triangles.end(), {{ab, b, c}, {ab, c, ac}});
        }
    }
}

}  // namespace

Lattice::Lattice(const std::vector<Interval>& box, double samples) {
    Eigen::Array3d sides;
    for (int axis = 0; axis < 3; ++axis) {
        low[axis] = box[axis].low;
        sides[axis] = box[axis].length();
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

Matrix Lattice::positions(std::span<const int> samples) const {
    Matrix all(std::ssize(samples), 3);
    for (Index i = 0; i < all.rows(); ++i) all.row(i) = position(samples[i]);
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

RegionVolume::RegionVolume(const Classifier& classifier, const Projection& projection, double samples,
                           const Control& control)
    : lattice_(view_box(projection), samples),
      net_(class_borders(classifier, projection, lattice_, control)),
      nearness_(projection, *classifier.model().training_set),
      has_gaps_(projection.has_gaps()) {}

std::vector<Surface> RegionVolume::surfaces(const std::vector<int>& hidden_classes,
                                            const Palette& palette) const {
    const auto hidden = [&](int label) {
        return label == gap_label || std::ranges::count(hidden_classes, label) > 0;
    };
    const auto colour = [&](int label, int other) { return palette.of_class(hidden(label) ? other : label); };
    std::vector<Surface> borders;
    for (const auto& [inner, outer] : net_.meetings()) {
        if (hidden(inner) && hidden(outer)) continue;
        Mesh mesh = net_.border(inner, outer);
        if (!has_gaps_) trim_mesh(nearness_, mesh);
        if (!mesh.triangles.empty())
            borders.push_back({std::move(mesh), colour(outer, inner), 0,
                               blend(palette.muted(), palette.paper(), 0.25F), colour(inner, outer)});
    }
    // The more layers a ray is likely to cross, the thinner each must be for the points to show through.
    double faces = 0;
    for (const Surface& border : borders) faces += static_cast<double>(border.mesh.triangles.size()) / 2;
    const double layers = faces / (2 * std::pow(lattice_.size(), 2.0 / 3));
    for (Surface& border : borders) border.opacity = std::clamp(0.4 / std::max(layers, 1e-3), 0.05, 0.4);
    return borders;
}

std::vector<Surface> weight_shells(const Classifier& classifier, const Projection& projection, int anchor,
                                   double samples, const Palette& palette, const Control& control) {
    const Lattice lattice(view_box(projection), samples);
    Vector weights(lattice.size());
    parallel_blocks(lattice.size(), block_size(classifier), control, "Finding surfaces",
                    [&](Index begin, Index end) {
                        Rows block(end - begin);
                        std::iota(block.begin(), block.end(), begin);
                        weights.segment(begin, end - begin) =
                            weights_at(classifier, projection, lattice.positions(block), control).col(anchor);
                    });
    std::vector<Surface> shells;
    for (const double level : weight_levels) {
        std::vector<int> inside(lattice.size());
        std::ranges::transform(weights, inside.begin(), [level](double weight) { return weight >= level; });
        const auto interpolate = [&](std::vector<SurfaceNet::Crossing>& crossings) {
            for (auto& edge : crossings)
                edge.share = (level - weights[edge.from]) / (weights[edge.to] - weights[edge.from]);
        };
        const SurfaceNet net(lattice, inside, interpolate, control);
        const Rgb colour = palette.of_weight(0.25 + level);
        shells.push_back({net.border(1, 0), colour, 0.1 + 0.3 * level, blend(colour, palette.paper(), 0.5F)});
    }
    return shells;
}

}  // namespace plml
