#include "core/scene/volume_scene.h"

#include "core/base/stopwatch.h"
#include "core/scene/camera.h"
#include "core/scene/ellipsoids.h"
#include "core/scene/map_scene.h"
#include "core/scene/section.h"
#include "core/scene/view_projection.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace plml {
namespace {

void add_ellipsoid(const Ellipsoid& ellipsoid, Mesh& mesh) {
    constexpr int around = 20;
    constexpr int rings = 10;
    const int first = static_cast<int>(mesh.vertices.size());
    const Eigen::Matrix3d axes = ellipsoid.axes;
    const Eigen::Matrix3d normals = axes.inverse().transpose();
    const auto vertex = [&](int ring, int step) { return first + ring * around + step % around; };
    for (int ring = 0; ring <= rings; ++ring) {
        const double latitude = std::numbers::pi * ring / rings;
        for (int step = 0; step < around; ++step) {
            const double longitude = 2 * std::numbers::pi * step / around;
            // The poles are on the shortest axis, so the equator is the widest section.
            const Eigen::RowVector3d on_sphere(std::cos(latitude), std::sin(latitude) * std::cos(longitude),
                                               std::sin(latitude) * std::sin(longitude));
            mesh.vertices.push_back(vertex_of(ellipsoid.centre + on_sphere * axes));
            mesh.normals.push_back(vertex_of((on_sphere * normals).normalized()));
            if (ring == rings) continue;
            mesh.triangles.push_back(
                {vertex(ring, step), vertex(ring + 1, step), vertex(ring + 1, step + 1)});
            mesh.triangles.push_back(
                {vertex(ring, step), vertex(ring + 1, step + 1), vertex(ring, step + 1)});
            const bool gap = ellipsoid.capped && (step + ring) % 2 == 0;
            if (ring == rings / 2 && !gap) mesh.lines.push_back({vertex(ring, step), vertex(ring, step + 1)});
            if (step % (around / 2) == around / 4 && !gap)
                mesh.lines.push_back({vertex(ring, step), vertex(ring + 1, step)});
        }
    }
}

void add_volume_points(const SceneInput& input, const Projection& projection, const Control& control,
                       VolumeMarks& marks) {
    // In a mixed order, so the first ones are a fair sample. More would only hide each other.
    constexpr std::size_t most_points = 60'000;
    std::vector<PointMark> shown = point_marks(input);
    shown.resize(std::min(shown.size(), most_points));
    Rows rows(shown.size());
    std::ranges::transform(shown, rows.begin(), &PointMark::row);
    const Matrix points = gather_rows(input.placed->points, rows);
    const Matrix places = projection.to_places(points);
    const Vector opacities = projection.opacities(points);
    const bool by_weight = input.fit && input.view.layers.has(Layer::weights);
    const Matrix weights = by_weight ? input.fit->classifier.weights_at(points, control) : Matrix();
    const WeightColours colours(input.palette, weights.cols(), input.view.anchor);
    for (Index i = 0; i < points.rows(); ++i) {
        const int label = input.placed->labels[rows[i]];
        const Rgb colour = by_weight ? colours.of(row_data(weights, i)) : input.palette.of_class(label);
        marks.points.push_back(
            {vertex_of(places.row(i)),
             blend(input.palette.paper(), colour, static_cast<float>(0.2 + 0.8 * opacities[i])), label,
             shown[i].kind});
    }
    marks.point_radius = std::clamp(17 / std::pow(static_cast<double>(shown.size()) + 1, 0.27), 1.3, 4.4);
}

VolumeMarks volume_marks(const SceneInput& input, const Projection& projection, const Control& control) {
    VolumeMarks marks;
    add_volume_points(input, projection, control, marks);
    if (!input.fit) return marks;
    const Model& model = input.fit->model();
    const ViewState& view = input.view;
    const Matrix anchors = projection.to_places(model.anchors);
    for (int l = 0; shows_anchors(input) && l < anchors.rows(); ++l) {
        Rgb colour = view.layers.has(Layer::weights) && view.anchor == l ? input.palette.highlight()
                                                                         : input.palette.ink();
        if (view.layers.has(Layer::weights) && view.anchor < 0) colour = input.palette.of_anchor(l);
        marks.anchors.push_back({vertex_of(anchors.row(l)), colour});
    }
    if (view.layers.has(Layer::ellipses)) {
        for (const Ellipsoid& ellipsoid :
             view_ellipsoids(input.fit->classifier, projection, view_box(projection), view, control))
            add_ellipsoid(ellipsoid, marks.ellipsoids);
    }
    marks.graph.lines = graph_edges(input);
    const Matrix ends =
        marks.graph.lines.empty() ? Matrix() : projection.to_places(model.training_set->points());
    for (Index i = 0; i < ends.rows(); ++i) marks.graph.vertices.push_back(vertex_of(ends.row(i)));
    return marks;
}

/// Where the plane cuts the edges of the box, in no order.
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
    return section;
}

PlanePicture plane_picture(const SceneInput& input, const std::shared_ptr<const Projection>& volume,
                           const Control& control) {
    constexpr double side = 480;
    const Matrix section = box_section(*volume, input.view.plane);
    if (section.rows() < 3) return {};
    const MapGeometry geometry(make_section(volume, input.view.plane), *input.placed, {}, nullptr, side,
                               side);
    MapRequest request{input, geometry};
    request.input.view.layers.set(Layer::regions, request.input.view.layers.has(Layer::regions) ||
                                                      !input.view.layers.has(Layer::weights));
    MapBackground background(request);
    for (const Stopwatch watch; !background.is_sharp() && watch.seconds() < 0.5;) background.improve(control);

    PlanePicture picture{.raster = background.raster()};
    const Matrix pixels = geometry.pixels_of(volume->to_queries(section));
    const Vector middle = pixels.colwise().mean();
    Rows order(section.rows());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](int i) { return std::atan2(pixels(i, 1) - middle[1], pixels(i, 0) - middle[0]); });
    const auto place = [&](double pixel) {
        return static_cast<float>((0.5 + (pixel - 0.5) / picture.raster.step) /
                                  std::max(picture.raster.width, 1));
    };
    for (const int i : order) {
        picture.corners.push_back(vertex_of(section.row(i)));
        picture.texture_places.push_back({place(pixels(i, 0)), place(pixels(i, 1))});
    }
    return picture;
}

}  // namespace

void VolumeBuilder::adopt(const SceneInput& input) {
    VolumeScene next{input};
    const bool same_projection =
        scene_ && scene_->input.placed == input.placed && scene_->input.view.slice == input.view.slice;
    next.projection = same_projection ? scene_->projection : volume_projection(*input.placed, input.view);
    if (!same_projection || scene_->input.fit != input.fit) {
        regions_.reset();
        region_samples_ = 0;
    }
    if (same_projection) {
        SceneInput but_for_the_plane = scene_->input;
        but_for_the_plane.view.plane.origin = input.view.plane.origin;
        but_for_the_plane.view.plane.normal = input.view.plane.normal;
        if (but_for_the_plane == input) next = {input, next.projection, scene_->marks, scene_->surfaces};
    }
    if (!next.surfaces) surface_samples_ = 0;
    scene_ = std::move(next);
}

void VolumeBuilder::make_surfaces(int samples, const Control& control) {
    if (!scene_) return;
    const SceneInput& input = scene_->input;
    const ViewState& view = input.view;
    std::vector<Surface> surfaces;
    if (input.fit && view.layers.has(Layer::regions)) {
        if (!regions_ || region_samples_ < samples) {
            regions_ = RegionVolume(input.fit->classifier, *scene_->projection, samples, control);
            region_samples_ = samples;
        }
        surfaces = regions_->surfaces(view.hidden_classes, input.palette);
        // Weights and the plane need clear air, so then the regions keep only their rims.
        for (Surface& surface : surfaces)
            surface.opacity = view.layers.has(Layer::weights) || view.plane.shown ? 0 : surface.opacity;
    }
    if (input.fit && view.layers.has(Layer::weights) && view.anchor >= 0) {
        for (Surface& shell : weight_shells(input.fit->classifier, *scene_->projection, view.anchor, samples,
                                            input.palette, control))
            surfaces.push_back(std::move(shell));
    }
    scene_->surfaces = std::make_shared<std::vector<Surface>>(std::move(surfaces));
    surface_samples_ = samples;
}

void VolumeBuilder::build(const SceneInput& input, const Control& until_first, const Control& afterwards,
                          const Publish& publish) {
    adopt(input);
    if (!scene_) return;
    VolumeScene& scene = *scene_;
    const Control* control = &until_first;
    if (!scene.marks)
        scene.marks = std::make_shared<VolumeMarks>(volume_marks(input, *scene.projection, *control));
    if (input.view.plane.shown)
        scene.plane = std::make_shared<PlanePicture>(plane_picture(input, scene.projection, *control));

    // The first level says how slow the model is. If it is quick, the middle level would only delay the last.
    constexpr int finest = 64 * 64 * 64;
    for (int samples = surface_samples_ > 0 ? 8 * surface_samples_ : finest / 64; samples <= finest;
         samples *= 8) {
        const Stopwatch watch;
        make_surfaces(samples, *control);
        if (watch.seconds() > 2.5 || samples == finest) break;
        publish(std::make_shared<VolumeScene>(scene));
        control = &afterwards;
        if (watch.seconds() < 0.03) samples = finest / 8;
    }
    scene.finished = true;
    publish(std::make_shared<VolumeScene>(scene));
}

}  // namespace plml
