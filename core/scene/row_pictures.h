#pragma once

#include "core/scene/scene.h"
#include "core/scene/shown_rows.h"

namespace plml {

/// Draws rows whose features are pixels. All get the same scale of greys.
class RowPictures {
public:
    RowPictures(const Dataset& table, ImageShape shape);

    /// For a row in the data's units. The table's background becomes `paper`, and a missing pixel pink.
    Raster of(const Vector& values, const Rgb& ink, const Rgb& paper) const;
    /// For an amount at each pixel, such as its part of a distance, up to `largest`. The colours follow its
    /// square root, since a few pixels would leave all others blank.
    Raster heat(const Vector& amounts, double largest, const Palette& palette) const;

private:
    ImageShape shape_;
    double background_ = 0;
    double foreground_ = 1;
};

/// Whether the map is zoomed in far enough to show rows and anchors as pictures.
bool shows_pictures(const SceneInput& input, const MapGeometry& map);

/// As many of the rows in view as fit without covering each other, the misclassified ones first.
std::vector<PointMark> pictured_rows(const SceneInput& input, const MapGeometry& map);

/// The picture of one row, for a map.
Thumbnail thumbnail_of(const RowPictures& pictures, const Vector& values, const Point3& at,
                       const Stroke& frame, const Rgb& colour, const Palette& palette);

}  // namespace plml
