#pragma once

#include "core/data/dataset.h"

namespace plml {

/// Of the picture whose pixels, row by row, are a table's features.
struct ImageShape {
    int width = 0;
    int height = 0;

    bool fits(Index features) const { return width > 0 && height > 0 && Index{width} * height == features; }
    bool operator==(const ImageShape&) const = default;
};

/// The square that the features make, if each is much like the ones that would be beside it and below it.
std::optional<ImageShape> guess_image_shape(const Dataset& data);

/// Some of the rows, evenly spread, with 0 for a missing cell.
Matrix sample_of_pixels(const Dataset& data);

}  // namespace plml
