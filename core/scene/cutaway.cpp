#include "core/scene/cutaway.h"

#include "core/scene/camera.h"

#include <algorithm>

namespace plml {

namespace {

double height_above(const Plane& plane, const Point3& place) {
    return (Eigen::Vector3d::Map(place.data()) - Eigen::Vector3d::Map(plane.origin.data()))
        .dot(Eigen::Vector3d::Map(plane.normal.data()));
}

/// Whether most ways out from the middle, to a side or a corner of the box, cross the same number of borders,
/// and more than one.
bool borders_enclose_each_other(const Classifier& classifier, const Projection& projection,
                                const Control& control) {
    constexpr Index steps = 48;
    const Matrix corners = box_corners(view_box(projection));
    const Vector middle = corners.colwise().mean();
    const Matrix half_sides = (corners.row(7) - middle).asDiagonal();
    Matrix ways(14, 3);
    ways << corners.rowwise() - middle, half_sides, -half_sides;
    std::vector<int> ways_with_crossings(steps);
    for (const auto& way : ways.rowwise()) {
        const Matrix places = (Eigen::VectorXd::LinSpaced(steps, 0, 1) * way).rowwise() + middle;
        std::vector<int> labels = classes_at(classifier, projection, places, control.silent());
        ++ways_with_crossings[std::ranges::unique(labels).begin() - labels.begin() - 1];
    }
    return 3 * Index{std::ranges::max(std::span(ways_with_crossings).subspan(2))} > 2 * ways.rows();
}

/// Vertices within the cut go to its nearest face, which gives the surface a clean edge.
void trim(const Cut& cut, Mesh& mesh) {
    std::vector<bool> removed;
    for (Vertex& vertex : mesh.vertices) {
        const Point3 place{vertex[0], vertex[1], vertex[2]};
        removed.push_back(cut.removes(place));
        if (!removed.back()) continue;
        const Plane& nearest = *std::ranges::min_element(
            cut.planes, {}, [&](const Plane& plane) { return height_above(plane, place); });
        vertex = vertex_of(Vector::Map(place.data(), 3) -
                           height_above(nearest, place) * Vector::Map(nearest.normal.data(), 3));
    }
    const auto is_gone = [&](const auto& corners) {
        return std::ranges::all_of(corners, [&](int corner) { return removed[corner]; });
    };
    std::erase_if(mesh.triangles, is_gone);
    std::erase_if(mesh.lines, is_gone);
}

}  // namespace

bool Cut::removes(const Point3& place) const {
    return !planes.empty() &&
           std::ranges::all_of(planes, [&](const Plane& plane) { return height_above(plane, place) > 0; });
}

Drawing Cut::applied_to(Drawing drawing) const {
    if (planes.empty()) return drawing;
    std::erase_if(drawing.markers, [&](const Marker& marker) { return removes(marker.at); });
    std::erase_if(drawing.labels, [&](const Label& label) { return removes(label.at); });
    // Ellipsoids stay, since in the opening they are at last in full view.
    for (Surface& surface : drawing.surfaces) {
        if (surface.mesh.colours.empty()) trim(*this, surface.mesh);
    }
    for (Lines& lines : drawing.lines) {
        Rows ends;
        for (int i = 0; i + 1 < lines.places.rows(); i += lines.in_pairs ? 2 : 1) {
            if (!removes(place_in(lines.places, i)) && !removes(place_in(lines.places, i + 1)))
                ends.insert(ends.end(), {i, i + 1});
        }
        lines.places = gather_rows(lines.places, ends);
        lines.in_pairs = true;
    }
    return drawing;
}

Cut cut_for(const SceneInput& input, const Projection& projection, const Control& control) {
    const ViewState& view = input.view;
    if (view.cutaway == Cutaway::plane) {
        const Vector normal = input.eye_side_of_plane * Vector::Map(view.plane.normal.data(), 3).normalized();
        return {{{true, view.plane.origin, place_in(normal, 0)}}};
    }
    const bool may_help =
        input.fit && view.layers.has(Layer::regions) && !view.plane.shown && !projection.has_gaps();
    const bool cuts_corner = view.cutaway == Cutaway::corner ||
                             (view.cutaway == Cutaway::automatic && may_help &&
                              borders_enclose_each_other(input.fit->classifier, projection, control));
    Cut cut;
    for (std::size_t a = 0; cuts_corner && a < 3; ++a) {
        Plane& plane = cut.planes.emplace_back(
            Plane{true, place_in(box_corners(view_box(projection)).colwise().mean(), 0), {}});
        plane.normal.at(a) = input.eye_sides.at(a);
    }
    return cut;
}

Matrix clipped_polygon(const Matrix& corners, const Plane& plane) {
    Matrix kept(2 * corners.rows(), 3);
    Index count = 0;
    for (Index from = 0; from < corners.rows(); ++from) {
        const Index to = (from + 1) % corners.rows();
        const double start = height_above(plane, place_in(corners, from));
        const double end = height_above(plane, place_in(corners, to));
        if (start >= 0) kept.row(count++) = corners.row(from);
        if ((start < 0) != (end < 0))
            kept.row(count++) =
                corners.row(from) + (corners.row(to) - corners.row(from)) * start / (start - end);
    }
    return kept.topRows(count);
}

}  // namespace plml
