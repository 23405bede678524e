#include "core/scene/volume_scene.h"

#include "core/base/stopwatch.h"
#include "core/scene/camera.h"
#include "core/scene/section.h"
#include "core/scene/view_projection.h"

#include <algorithm>
#include <numeric>

namespace plml {

namespace {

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
    Fields fields(map_scene(input, geometry, 1, volume.quality));
    for (const Stopwatch watch; !fields.is_sharp();) {
        fields.refine(control);
        if (volume.quality == Quality::interactive && watch.seconds() > interactive_seconds) break;
    }
    PlanePicture picture{.drawing = fields.drawing()};
    const Raster& raster = picture.drawing.background;
    const Matrix pixels = geometry.pixels_of_places(PlaneAxes(input.view.plane).flattened(section));
    const Vector middle = pixels.colwise().mean();
    Rows order(section.rows());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {},
                      [&](int i) { return std::atan2(pixels(i, 1) - middle[1], pixels(i, 0) - middle[0]); });
    const auto place = [&](double pixel) {
        return static_cast<float>((0.5 + (pixel - 0.5) / raster.step) / std::max(raster.width, 1));
    };
    for (const int i : order) {
        picture.corners.push_back(vertex_of(section.row(i)));
        picture.texture_places.push_back({place(pixels(i, 0)), place(pixels(i, 1))});
    }
    return picture;
}

}  // namespace

std::vector<LegendEntry> VolumeScene::legend() const {
    return merged_legend(
        {marks->legend, fields->legend, plane ? plane->drawing.legend : std::span<const LegendEntry>()});
}

VolumeScene VolumeBuilder::reusing_latest(const SceneInput& input) const {
    if (!latest_ || !projects_alike(latest_->input, input)) return {input, volume_projection(input)};
    SceneInput moved = latest_->input;
    moved.view.plane.origin = input.view.plane.origin;
    moved.view.plane.normal = input.view.plane.normal;
    const bool only_the_plane_moved = moved == input;
    return only_the_plane_moved ? VolumeScene{input, latest_->projection, latest_->marks, latest_->fields}
                                : VolumeScene{input, latest_->projection};
}

void VolumeBuilder::build(const SceneInput& input, const Control& until_first, const Control& afterwards,
                          const Publish& publish) {
    VolumeScene next = reusing_latest(input);
    const Scene scene{.input = input, .projection = next.projection, .quality = quality_};
    const Control* control = &until_first;
    if (!next.marks) next.marks = std::make_shared<Drawing>(draw_marks(scene, *control));
    if (input.view.plane.shown) next.plane = std::make_shared<PlanePicture>(plane_picture(scene, *control));
    fields_ = std::make_unique<Fields>(scene, fields_.get());
    while (!next.finished) {
        if (!next.fields || !latest_->finished || !fields_->is_sharp()) {
            fields_->refine(*control);
            next.fields = std::make_shared<Drawing>(fields_->drawing());
        }
        next.finished = fields_->is_sharp();
        latest_ = std::make_shared<VolumeScene>(next);
        publish(latest_);
        control = &afterwards;
    }
}

}  // namespace plml
