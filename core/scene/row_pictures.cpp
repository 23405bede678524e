#include "core/scene/row_pictures.h"

#include <algorithm>

namespace plml {

RowPictures::RowPictures(const Dataset& table, ImageShape shape) : shape_(shape) {
    if (table.size() == 0) return;
    const Matrix sample = sample_of_pixels(table);
    background_ = sample.minCoeff();
    foreground_ = std::max(sample.maxCoeff(), background_ + 1e-9);
    // Strokes leave much of a picture at one end of the scale. A photograph does not, and its low values are
    // dark.
    const double blank =
        (sample.array() <= background_ + 0.05 * (foreground_ - background_)).cast<double>().mean();
    if (blank < 0.25) std::swap(background_, foreground_);
}

Raster RowPictures::of(const Vector& values, const Rgb& ink, const Rgb& paper) const {
    constexpr Rgb missing = Rgb::of(0xff7ad9);
    Raster raster{shape_.width, shape_.height};
    for (const double value : values) {
        const double inked = std::clamp((value - background_) / (foreground_ - background_), 0.0, 1.0);
        raster.pixels.push_back(
            (std::isnan(inked) ? missing : blend(paper, ink, static_cast<float>(inked))).packed());
    }
    return raster;
}

Raster RowPictures::heat(const Vector& amounts, double largest, const Palette& palette) const {
    Raster raster{shape_.width, shape_.height};
    for (const double amount : amounts)
        raster.pixels.push_back(palette.of_weight(amount > 0 ? std::sqrt(amount / largest) : 0).packed());
    return raster;
}

bool shows_pictures(const SceneInput& input, const MapGeometry& map) {
    constexpr double least_zoom = 2;
    return input.view.image && !input.is_moving() && !input.view.three_d && map.zoom() >= least_zoom;
}

std::vector<PointMark> pictured_rows(const SceneInput& input, const MapGeometry& map) {
    if (!shows_pictures(input, map)) return {};
    constexpr double room = thumbnail_pixels + 6;
    const Matrix pixels = map.pixels_of_places(places_of(map.projection(), *input.placed));
    const Matrix anchors =
        shows_anchors(input)
            ? map.pixels_of_places(map.projection().anchor_places(input.fit->model().anchors))
            : Matrix(0, 2);
    std::vector<Eigen::RowVector2d> taken(anchors.rowwise().begin(), anchors.rowwise().end());
    std::vector<PointMark> marks = point_marks(input);
    std::ranges::stable_partition(marks, &PointMark::is_flagged);
    std::vector<PointMark> chosen;
    for (const PointMark& mark : marks) {
        const Eigen::RowVector2d at = pixels.row(mark.row);
        const bool inside = at[0] >= 0 && at[0] <= map.width() && at[1] >= 0 && at[1] <= map.height();
        const auto is_near = [&](const auto& other) {
            return std::abs(other[0] - at[0]) < room && std::abs(other[1] - at[1]) < room;
        };
        if (!inside || std::ranges::any_of(taken, is_near)) continue;
        taken.push_back(at);
        chosen.push_back(mark);
    }
    return chosen;
}

Thumbnail thumbnail_of(const RowPictures& pictures, const Vector& values, const Point3& at,
                       const Stroke& frame, const Rgb& colour, const Palette& palette) {
    return {at, pictures.of(values, blend(colour, palette.ink(), 0.7F), blend(palette.paper(), colour, 0.1F)),
            frame};
}

}  // namespace plml
