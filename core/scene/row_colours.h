#pragma once

#include "core/scene/drawing.h"
#include "core/scene/scene.h"

namespace plml {

/// A tint for each anchor, unlike those of the anchors near it.
std::vector<Rgb> anchor_colours(const Model& model, const Palette& palette);

/// The colours of one anchor's weight, or of the strongest anchor's, as the view asks. It needs a fit.
class WeightColours {
public:
    explicit WeightColours(const SceneInput& input);

    /// The weight that has the full colour. With many anchors no weight comes near 1.
    double full() const { return full_; }
    Rgb of(int anchor, double weight) const;
    Rgb of(const Vector& weights) const;
    LegendEntry legend() const;

private:
    Rgb paper_;
    int anchor_;
    double full_ = 1;
    /// For each anchor or, if one is shown, for each step of its scale.
    std::vector<Rgb> colours_;
};

/// The colour of each of some placed rows, and what the colours mean.
struct RowColours {
    std::vector<Rgb> colours;
    /// Empty if they are the classes' colours.
    std::vector<LegendEntry> legend;
};

/// As the view's colouring asks. In 3D, a weight field colours the points whatever that is.
RowColours colour_rows(const Scene& scene, const Rows& rows, const Control& control = {});

/// The radius of a point in the legend.
inline constexpr double legend_point_radius = 3.7;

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

/// The picture of one row, for a map.
Thumbnail thumbnail_of(const RowPictures& pictures, const Vector& values, const Point3& at,
                       const Stroke& frame, const Rgb& colour, const Palette& palette);

}  // namespace plml
