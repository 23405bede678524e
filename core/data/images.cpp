#include "core/data/images.h"

#include <algorithm>
#include <cmath>

namespace plml {

std::optional<ImageShape> guess_image_shape(const Dataset& data) {
    const int side = static_cast<int>(std::lround(std::sqrt(data.dimensions())));
    const ImageShape square{side, side};
    const bool has_categories = std::ranges::any_of(
        data.schema.features, [](const Feature& feature) { return feature.level.has_value(); });
    if (side < 6 || !square.fits(data.dimensions()) || has_categories || data.size() == 0)
        return std::nullopt;
    const Matrix sample = sample_of_pixels(data);
    const auto difference_at = [&](Index lag) {
        const Index pairs = sample.cols() - lag;
        return (sample.leftCols(pairs) - sample.rightCols(pairs)).cwiseAbs().mean();
    };
    // In a spectrum or a time series, the difference would only grow with the lag.
    const bool is_picture = std::max(difference_at(1), difference_at(side)) < 0.8 * difference_at(side / 2);
    return is_picture ? std::optional(square) : std::nullopt;
}

Matrix sample_of_pixels(const Dataset& data) {
    const Matrix sample =
        data.values(Eigen::seq(0, Eigen::indexing::last, 1 + data.size() / 200), Eigen::indexing::all);
    return sample.array().isNaN().select(0, sample);
}

}  // namespace plml
