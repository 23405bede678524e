#include "core/scene/volume_scene.h"

#include "core/base/control.h"
#include "core/scene/projection.h"
#include "core/scene/slice.h"

#include <Eigen/Geometry>

#include <algorithm>
#include <numbers>
#include <numeric>

namespace plml {

namespace {

Eigen::Vector3d vector_of(const Point3& point) {
    return {point[0], point[1], point[2]};
}

Point3 triple_of(const Eigen::Vector3d& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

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

/// Where the plane cuts the edges of the box, in order around it.
Matrix box_section(const Projection& volume, const Plane& plane) {
    const Matrix corners = box_corners(view_box(volume));
    const Vector heights = product(corners.rowwise() - Vector::Map(plane.origin.data(), 3),
                                   Matrix::Map(plane.normal.data(), 3, 1))
                               .transpose();
    Matrix section(0, 3);
    for (const int bit : {1, 2, 4}) {
        for (int from = 0; from < 8; ++from) {
            const int to = from | bit;
            if ((heights[from] < 0) == (heights[to] < 0)) continue;
            section.conservativeResize(section.rows() + 1, 3);
            section.bottomRows(1) = corners.row(from) + (corners.row(to) - corners.row(from)) *
                                                            heights[from] / (heights[from] - heights[to]);
        }
    }
    if (section.rows() < 3) return section;
    const Matrix flat = PlaneAxes(plane).flattened(section.rowwise() - section.colwise().mean());
    Rows order(section.rows());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](int i) { return std::atan2(flat(i, 1), flat(i, 0)); });
    return gather_rows(section, order);
}

PlanePicture cut_face(const Scene& volume, const PlaneAxes& axes, const Matrix& corners,
                      const Nearness& nearness, const Control& control) {
    const SceneInput& input = volume.input;
    const int side = volume.quality == Quality::exact ? 360 : 180;
    const Matrix flat = axes.flattened(corners);
    const Vector low = flat.colwise().minCoeff();
    const Vector size = flat.colwise().maxCoeff() - low;
    Matrix places(side * side, 2);
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column)
            places.row(row * side + column) << low[0] + size[0] * (column + 0.5) / side,
                low[1] + size[1] * (row + 0.5) / side;
    }
    places = axes.lifted(places);
    const Vector presence = nearness.at(places, 0.8);
    Rows asked(places.rows());
    std::iota(asked.begin(), asked.end(), 0);
    std::erase_if(asked, [&](int i) { return presence[i] == 0; });
    const std::vector<int> labels =
        classes_at(input.fit->classifier, *volume.projection, gather_rows(places, asked), control.silent());

    PlanePicture face{.drawing = {.background = {side, side, 1, std::vector<std::uint32_t>(places.rows())}},
                      .solid = true};
    // Faces that meet differ in shade, as if lit.
    const float strength = std::array{0.62F, 0.78F, 0.48F}.at(axes.steepest());
    for (std::size_t i = 0; i < asked.size(); ++i) {
        if (labels[i] == gap_label || input.view.hides_class(labels[i])) continue;
        face.drawing.background.pixels[asked[i]] =
            blend(Palette().paper(), input.palette.of_class(labels[i]), strength).packed(presence[asked[i]]);
    }
    for (Index i = 0; i < corners.rows(); ++i) {
        face.corners.push_back(vertex_of(corners.row(i)));
        face.texture_places.push_back({static_cast<float>((flat(i, 0) - low[0]) / size[0]),
                                       static_cast<float>((flat(i, 1) - low[1]) / size[1])});
    }
    return face;
}

/// The cut that the view asks for, open towards the camera.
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

/// The part of a flat polygon that lies in front of a plane.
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

/// The slice plane within the box, with the map's fields on it.
PlanePicture plane_picture(const Scene& volume, const Control& control) {
    constexpr double side = 480;
    // The plane is dragged, so it gets less time than a map.
    constexpr double interactive_seconds = 0.5;
    SceneInput input = volume.input;
    const Matrix section = box_section(*volume.projection, input.view.plane);
    if (section.rows() < 3) return {};
    const MapGeometry geometry(make_section(volume.projection, input.view.plane), *input.placed, {}, nullptr,
                               side, side);
    if (!input.view.layers.has(Layer::weights)) input.view.show_layer(Layer::regions, true);
    // Its lines cannot be shown on a texture.
    input.view.show_layer(Layer::flow, false);
    Fields fields(map_scene(input, geometry, 1, volume.quality));
    for (const Stopwatch watch; !fields.is_sharp();) {
        fields.refine(control);
        if (volume.quality == Quality::interactive && watch.seconds() > interactive_seconds) break;
    }
    PlanePicture picture{.drawing = fields.drawing()};
    const Raster& raster = picture.drawing.background;
    const Matrix pixels = geometry.pixels_of_places(PlaneAxes(input.view.plane).flattened(section));

    const auto place = [&](double pixel) {
        return static_cast<float>((0.5 + (pixel - 0.5) / raster.step) / std::max(raster.width, 1));
    };
    for (Index i = 0; i < section.rows(); ++i) {
        picture.corners.push_back(vertex_of(section.row(i)));
        picture.texture_places.push_back({place(pixels(i, 0)), place(pixels(i, 1))});
    }
    return picture;
}

/// The faces that a cut lays open, coloured by class as far as the data reaches. The scene has a fit.
std::vector<PlanePicture> cut_faces(const Scene& volume, const Cut& cut, const Control& control) {
    const Nearness nearness(*volume.projection, *volume.input.fit->model().training_set);
    std::vector<PlanePicture> faces;
    for (const Plane& plane : cut.planes) {
        Matrix corners = box_section(*volume.projection, plane);
        for (const Plane& other : cut.planes) {
            if (other != plane) corners = clipped_polygon(corners, other);
        }
        if (corners.rows() >= 3)
            faces.push_back(cut_face(volume, PlaneAxes(plane), corners, nearness, control));
    }
    return faces;
}

}  // namespace

Perspective::Perspective(const Camera& camera, double width, double height)
    : eye_(vector_of(camera.position)),
      focus_(vector_of(camera.focus)),
      forward_((focus_ - eye_).normalized()),
      right_(forward_.cross(vector_of(camera.up)).normalized()),
      up_(right_.cross(forward_)),
      width_(width),
      height_(height),
      focal_length_(height / 2 / std::tan(view_angle_degrees * std::numbers::pi / 360)) {}

Matrix Perspective::pixels_of(const Matrix& points) const {
    Matrix pixels(points.rows(), 3);
    for (Index i = 0; i < points.rows(); ++i) {
        const Eigen::Vector3d offset = Eigen::Vector3d(points(i, 0), points(i, 1), points(i, 2)) - eye_;
        const double depth = offset.dot(forward_) > 0 ? offset.dot(forward_) : std::nan("");
        pixels.row(i) << width_ / 2 + focal_length_ * offset.dot(right_) / depth,
            height_ / 2 - focal_length_ * offset.dot(up_) / depth, depth;
    }
    return pixels;
}

std::optional<Vector> Perspective::on_plane(double x, double y, const Plane& plane) const {
    const Eigen::Vector3d ray =
        focal_length_ * forward_ + (x - width_ / 2) * right_ - (y - height_ / 2) * up_;
    const double along =
        (vector_of(plane.origin) - eye_).dot(vector_of(plane.normal)) / ray.dot(vector_of(plane.normal));
    if (!std::isfinite(along) || along <= 0) return std::nullopt;
    return (eye_ + along * ray).transpose();
}

Camera Perspective::orbited(double x, double y) const {
    // A turntable: the third axis stays upright, and the camera stops at the poles.
    const double elevation = std::asin(std::clamp(-forward_.z(), -1.0, 1.0));
    const double raised =
        std::clamp(elevation + y * radians_for_a_pixel, -std::numbers::pi / 2, std::numbers::pi / 2) -
        elevation;
    const Eigen::Quaterniond turn = Eigen::AngleAxisd(-x * radians_for_a_pixel, Eigen::Vector3d::UnitZ()) *
                                    Eigen::AngleAxisd(-raised, right_);
    return {triple_of(focus_ + turn * (eye_ - focus_)), triple_of(focus_), triple_of(turn * up_)};
}

Camera Perspective::panned(double x, double y) const {
    const Eigen::Vector3d move = (y * up_ - x * right_) * (focus_ - eye_).norm() / focal_length_;
    return {triple_of(eye_ + move), triple_of(focus_ + move), triple_of(up_)};
}

Camera Perspective::zoomed(double factor) const {
    return {triple_of(focus_ + (eye_ - focus_) / factor), triple_of(focus_), triple_of(up_)};
}

Plane Perspective::slid(Plane plane, double x, double y) const {
    const Eigen::Vector3d normal = vector_of(plane.normal).normalized();
    Eigen::Vector2d on_screen(normal.dot(right_), -normal.dot(up_));
    // Seen head on, the normal has no direction on the screen, and dragging up brings the plane nearer.
    if (on_screen.norm() < 0.3) on_screen = {0, normal.dot(forward_)};
    const double pixels = on_screen.dot(Eigen::Vector2d(x, y)) / on_screen.squaredNorm();
    plane.origin = triple_of(vector_of(plane.origin) +
                             normal * pixels * (vector_of(plane.origin) - eye_).norm() / focal_length_);
    return plane;
}

Plane Perspective::tilted(Plane plane, double x, double y) const {
    plane.normal =
        triple_of((vector_of(plane.normal).normalized() + 2 * radians_for_a_pixel * (x * right_ - y * up_))
                      .normalized());
    return plane;
}

Matrix box_corners(const std::vector<Interval>& box) {
    Matrix corners(8, 3);
    for (Index i = 0; i < 8; ++i) {
        for (Index a = 0; a < 3; ++a) corners(i, a) = (i >> a & 1) != 0 ? box[a].high : box[a].low;
    }
    return corners;
}

Lines box_edges(const std::vector<Interval>& box, const Palette& palette) {
    Rows ends;
    for (int from = 0; from < 8; ++from) {
        for (const int bit : {1, 2, 4}) {
            if ((from & bit) == 0) ends.insert(ends.end(), {from, from | bit});
        }
    }
    return {.places = gather_rows(box_corners(box), ends),
            .stroke = {.colour = palette.muted(), .opacity = 0.45},
            .in_pairs = true};
}

Camera camera_for(const std::vector<Interval>& box, const Point3& direction, double width, double height) {
    const Matrix corners = box_corners(box);
    const Eigen::Vector3d centre = corners.colwise().mean().transpose();
    const Eigen::Vector3d back = vector_of(direction).normalized();
    const Eigen::Vector3d right =
        (std::abs(back.z()) > 0.99 ? Eigen::Vector3d::UnitY() : Eigen::Vector3d::UnitZ())
            .cross(back)
            .normalized();
    const Eigen::Vector3d up = back.cross(right);
    const double slope = std::tan(view_angle_degrees * std::numbers::pi / 360);
    // A phone has no room to spare for the labels.
    const double usable_width = 0.94 * width - std::min(130.0, std::max(width - 340, 0.08 * width));
    double distance = 0;
    for (const auto& corner : corners.rowwise()) {
        const Eigen::Vector3d offset = corner.transpose() - centre;
        const double sideways = std::abs(offset.dot(right)) / (slope * usable_width / height);
        distance = std::max(distance,
                            offset.dot(back) + std::max(sideways, std::abs(offset.dot(up)) / (0.86 * slope)));
    }
    return {triple_of(centre + distance * back), triple_of(centre), triple_of(up)};
}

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

std::vector<LegendEntry> VolumeScene::legend() const {
    std::vector<LegendEntry> entries = merged_legend({marks->legend, fields->legend});
    for (const PlanePicture& plane : *planes) entries = merged_legend({entries, plane.drawing.legend});
    if (!cut.planes.empty())
        entries.push_back(
            note_entry(cut.planes.size() > 1 ? "A corner is cut away." : "The near side is cut away."));
    return entries;
}

VolumeScene VolumeBuilder::reusing_latest(const SceneInput& input) const {
    if (!latest_ || !projects_alike(latest_->input, input)) return {input, volume_projection(input)};
    SceneInput moved = latest_->input;
    moved.view.plane.origin = input.view.plane.origin;
    moved.view.plane.normal = input.view.plane.normal;
    const bool only_the_plane_moved = moved == input && input.view.cutaway != Cutaway::plane;
    return only_the_plane_moved ? VolumeScene{input, latest_->projection, latest_->marks, latest_->fields}
                                : VolumeScene{input, latest_->projection};
}

void VolumeBuilder::build(const SceneInput& input, const Control& until_first, const Control& afterwards,
                          const Publish& publish) {
    VolumeScene next = reusing_latest(input);
    const Control* control = &until_first;
    next.cut = cut_for(input, *next.projection, *control);
    const Scene scene{.input = input,
                      .projection = next.projection,
                      .quality = quality_,
                      .cut_open = !next.cut.planes.empty()};
    if (!next.marks) next.marks = std::make_shared<Drawing>(next.cut.applied_to(draw_marks(scene, *control)));
    std::vector<PlanePicture> planes;
    if (scene.cut_open && input.fit && input.view.layers.has(Layer::regions))
        planes = cut_faces(scene, next.cut, *control);
    if (input.view.plane.shown && (planes.empty() || input.view.cutaway != Cutaway::plane))
        planes.push_back(plane_picture(scene, *control));
    next.planes = std::make_shared<std::vector<PlanePicture>>(std::move(planes));
    fields_ = std::make_unique<Fields>(scene, fields_.get());
    while (!next.finished) {
        if (!next.fields || !latest_->finished || !fields_->is_sharp()) {
            fields_->refine(*control);
            next.fields = std::make_shared<Drawing>(next.cut.applied_to(fields_->drawing()));
        }
        next.finished = fields_->is_sharp();
        latest_ = std::make_shared<VolumeScene>(next);
        publish(latest_);
        control = &afterwards;
    }
}

}  // namespace plml
