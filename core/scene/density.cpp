#include "core/scene/density.h"

#include <algorithm>

namespace plml {

Density::Density(const Scene& scene) {
    const int step = static_cast<int>(std::ceil(2 * scene.pixel_ratio));
    const auto cells = [&](double logical) {
        return static_cast<int>(logical * scene.pixel_ratio) / step + 3;
    };
    frame_ = {cells(scene.map->width()), cells(scene.map->height()), step};
    to_cells_ = Eigen::Scaling(scene.pixel_ratio / step) * scene.map->to_pixels();
    sums_.assign(Index{frame_.width} * frame_.height, Eigen::Array4f::Zero());
}

void Density::add(const Point3& place, const Rgb& colour, float weight) {
    const Eigen::Array2d at = (to_cells_ * Eigen::Vector2d(place[0], place[1]))
                                  .array()
                                  .max(0)
                                  .min(Eigen::Array2d(frame_.width - 2, frame_.height - 2));
    const Eigen::Array2i corner = at.cast<int>();
    const Eigen::Array2f share = (at - corner.cast<double>()).cast<float>();
    // Shared among four cells, or values on a grid would draw stripes.
    for (const int down : {0, 1}) {
        for (const int right : {0, 1}) {
            const float part =
                (down == 1 ? share.y() : 1 - share.y()) * (right == 1 ? share.x() : 1 - share.x());
            sums_[Index{corner.y() + down} * frame_.width + corner.x() + right] +=
                weight * part * Eigen::Array4f(colour.red, colour.green, colour.blue, 1);
        }
    }
}

Raster Density::raster() const {
    std::vector<float> counts{2};
    for (const Eigen::Array4f& sum : sums_) {
        if (sum[3] > 0) counts.push_back(sum[3]);
    }
    const auto crowded = counts.begin() + std::ssize(counts) * 98 / 100;
    std::ranges::nth_element(counts, crowded);
    const float full = std::log1p(std::max(*crowded, 2.F));
    Raster raster = frame_;
    for (const Eigen::Array4f& sum : sums_) {
        // A lone point must still show.
        const float opacity =
            std::min(1.F, 0.45F * std::min(1.F, 2 * sum[3]) + 0.55F * std::log1p(sum[3]) / full);
        const Eigen::Array4f mean = (sum / std::max(sum[3], 1e-9F)).min(1);
        raster.pixels.push_back(Rgb{mean[0], mean[1], mean[2]}.packed(opacity));
    }
    return raster;
}

}  // namespace plml
