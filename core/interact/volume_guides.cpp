#include "core/interact/volume_guides.h"

#include <numbers>

namespace plml {

std::vector<VolumeAxis> volume_axes(const Projection& projection, const Perspective& perspective,
                                    double magnification) {
    const std::vector<Interval> box = view_box(projection);
    const Matrix corners = box_corners(box);
    const Matrix pixels = perspective.pixels_of(corners);
    std::vector<VolumeAxis> axes;
    for (int axis = 0; axis < 3 && projection.axes()[axis].ticked && pixels.allFinite(); ++axis) {
        const int bit = 1 << axis;
        const Pixel along =
            (pixel_in(pixels, bit) + pixel_in(pixels, 7) - pixel_in(pixels, 0) - pixel_in(pixels, 7 - bit)) /
            2;
        if (along.norm() < 45 * magnification) continue;
        // Of the four edges along this axis, the one farthest down or to the left has free space beside it.
        Pixel outward = Pixel(-along.y(), along.x()).normalized();
        if (std::abs(outward.y()) > 0.25 ? outward.y() < 0 : outward.x() > 0) outward = -outward;
        int edge = 0;
        const auto outness = [&](int from) {
            return outward.dot(pixel_in(pixels, from) + pixel_in(pixels, from | bit));
        };
        for (int from = 0; from < 8; ++from)
            edge = (from & bit) == 0 && outness(from) > outness(edge) ? from : edge;

        const Axis& scale = projection.axes()[axis];
        const auto place = [&](double coordinate) {
            Vector point = corners.row(edge);
            point[axis] = coordinate;
            return pixel_in(perspective.pixels_of(point), 0);
        };
        axes.push_back(
            {scale.name, place((box[axis].low + box[axis].high) / 2), outward,
             std::abs(outward.y()) < 0.1 ? -std::numbers::pi / 2 : std::atan(along.y() / along.x())});
        for (const auto& [value, text] :
             axis_ticks(scale.value(box[axis].low), scale.value(box[axis].high),
                        std::clamp(along.norm() / (75 * magnification), 2.0, 8.0), scale.bend))
            axes.back().ticks.emplace_back(place(scale.coordinate(value)), text);
    }
    return axes;
}

Drawing marks_in_front(const VolumeScene& scene) {
    // Each one is drawn as a shape, in every frame.
    constexpr Index most_flagged = 6000;
    const auto flagged =
        std::ranges::equal_range(scene.marks->markers, Level::flagged_points, {}, &Marker::level);
    return {.markers = {flagged.begin(), flagged.begin() + std::min(std::ssize(flagged), most_flagged)},
            .labels = scene.marks->labels};
}

PlaneHandles plane_handles(const Plane& plane, const Projection& projection, const Perspective& perspective) {
    const Matrix corners = box_corners(view_box(projection));
    Matrix ends(2, 3);
    ends.row(0) = ends.row(1) = Vector::Map(plane.origin.data(), 3);
    ends.row(1) +=
        0.2 * (corners.row(7) - corners.row(0)).norm() * Vector::Map(plane.normal.data(), 3).normalized();
    const Matrix pixels = perspective.pixels_of(ends);
    return pixels.allFinite() ? PlaneHandles{pixel_in(pixels, 0), pixel_in(pixels, 1)}
                              : PlaneHandles{{-99, -99}, {-99, -99}};
}

}  // namespace plml
