#pragma once

#include "core/project/view_state.h"

#include <compare>
#include <cstdint>
#include <functional>
#include <variant>
#include <vector>

namespace plml {

/// Components from 0 to 1, in sRGB.
struct Rgb {
    float red = 0;
    float green = 0;
    float blue = 0;

    static constexpr Rgb of(std::uint32_t hex) {
        return {static_cast<float>(hex >> 16 & 0xff) / 255, static_cast<float>(hex >> 8 & 0xff) / 255,
                static_cast<float>(hex & 0xff) / 255};
    }
    /// As 0xffRRGGBB.
    std::uint32_t packed() const;
    /// As 0xAARRGGBB.
    std::uint32_t packed(double opacity) const {
        return (packed() & 0xffffff) | static_cast<std::uint32_t>(255 * opacity) << 24;
    }
    auto operator<=>(const Rgb&) const = default;
};

Rgb blend(const Rgb& from, const Rgb& to, float share);

/// The `suitable` opacity for a slider at its middle, none at 0, and full at 1.
double adjusted_opacity(double suitable, double slider);

/// In Oklab, where 0.02 is just noticeable and black is 1 from white.
double colour_distance(const Rgb& a, const Rgb& b);

/// Those up to `plus` are for classes.
enum class Shape { circle, triangle, square, inverted_triangle, star, pentagon, plus, diamond, cross };

struct Palette {
    bool dark = false;

    Rgb paper() const { return Rgb::of(dark ? 0x1b1e23 : 0xffffff); }
    Rgb ink() const { return Rgb::of(dark ? 0xf0f2f5 : 0x1c1f24); }
    Rgb muted() const { return Rgb::of(dark ? 0xa4abb6 : 0x5f6772); }
    Rgb wrong() const { return Rgb::of(dark ? 0xff5c6c : 0xd0102c); }
    Rgb right() const { return Rgb::of(dark ? 0x3ddc97 : 0x00794f); }
    Rgb highlight() const { return Rgb::of(dark ? 0xd9a3ff : 0x7a1fc4); }

    /// The first seven follow Okabe and Ito. Among the first 26, any two with like shapes differ in colour
    /// for colour-blind readers too.
    Rgb of_class(int label) const;
    Rgb region(int label) const;
    /// The colours for anchors' fields. They differ only in hue, since lightness tells the weight, and avoid
    /// those of
    /// the first two classes.
    std::vector<Rgb> anchor_tints() const;
    /// One anchor's weight, on a scale of evenly changing lightness that starts near the paper.
    Rgb of_weight(double weight) const;

    /// For a value from 0 to 1, on a scale from purple to yellow whose every step shows on the paper.
    Rgb of_value(double share) const;

    bool operator==(const Palette&) const = default;
};

Shape shape_of_class(int label);

/// A polygon whose corners alternate between two radii, turned by a share of the step between corners.
struct Outline {
    int corners;
    double outer;
    double inner;
    double turn = 0;
};

/// Those of the classes all have about the area of the unit circle.
Outline outline_of(Shape shape);
std::vector<Point2> corners_of(Shape shape, double radius);

// The primitives that layers emit, and that the map, the 3D view and the exports paint. Positions are places
// in a projection. Sizes are in pixels, at the usual magnification.

enum class Dash { solid, dashed, dotted };

struct Stroke {
    Rgb colour;
    double width = 1;
    double opacity = 1;
    Dash dash = Dash::solid;

    bool operator==(const Stroke&) const = default;
};

/// How a symbol's colour is used.
enum class Finish {
    shaded,    ///< Filled, with a darker edge.
    hollow,    ///< Paper inside a coloured edge.
    haloed,    ///< Filled, with an edge of paper.
    outlined,  ///< Filled, with an edge of ink.
    open,      ///< Only a line.
};

struct Symbol {
    Shape shape = Shape::circle;
    Rgb colour;
    double radius = 4;
    Finish finish = Finish::shaded;
    /// Not for shaded and hollow symbols, whose edge grows with their radius.
    double line_width = 0;
    Dash dash = Dash::solid;

    auto operator<=>(const Symbol&) const = default;
};

/// What a symbol comes to on a flat picture.
struct SymbolPaint {
    double radius;
    Rgb fill;
    double fill_opacity;
    Stroke edge;
};
SymbolPaint paint_of(const Symbol& symbol, const Palette& palette);

/// What covers what on a map, from the bottom up. In 3D depth decides that, except that flagged points are
/// drawn over everything.
enum class Level { links, held_out_points, points, pictures, flagged_points, outlines, anchors, overlay };

struct Marker {
    Point3 at;
    Symbol symbol;
    Level level = Level::points;
    float opacity = 1;
};

/// A row of a matrix of places, with a third coordinate of 0 if it has only two.
inline Point3 place_in(const Matrix& places, Index row) {
    return {places(row, 0), places(row, 1), places.cols() > 2 ? places(row, 2) : 0};
}

struct Lines {
    Matrix places;
    Stroke stroke;
    Level level = Level::outlines;
    /// Whether rows 0 and 1 make a segment, then 2 and 3, and so on. If not, one line runs through all.
    bool in_pairs = false;
};

/// An area on a map, below all lines. Where its rings overlap there is a hole.
struct Patch {
    std::vector<Matrix> rings;
    Rgb colour;
    double opacity = 1;
};

using Vertex = std::array<float, 3>;

Vertex vertex_of(const Eigen::Ref<const Vector>& point);

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<Vertex> normals;
    std::vector<std::array<int, 3>> triangles;
    /// Drawn as lines: for a surface, where it ends.
    std::vector<std::array<int, 2>> lines;
    /// For each vertex, unless it is empty.
    std::vector<Rgb> colours;
};

/// For the 3D view only.
struct Surface {
    Mesh mesh;
    Rgb colour;
    double opacity = 0;
    Rgb line_colour;
    std::optional<Rgb> back_colour;  ///< If it differs on the side that the normals point away from.
};

/// Of its front and its back, as they are painted.
std::pair<Rgb, Rgb> side_colours(const Surface& surface, const Palette& palette);

/// A picture in 0xffRRGGBB, from the top left. Its pixel (i, j) is centred on the device pixel (i × step, j ×
/// step).
struct Raster {
    int width = 0;
    int height = 0;
    int step = 1;
    std::vector<std::uint32_t> pixels;

    std::uint32_t& at(int column, int row) { return pixels[Index{row} * width + column]; }
    std::uint32_t at(int column, int row) const { return pixels[Index{row} * width + column]; }
};

/// A row or an anchor as a picture, for a map only.
struct Thumbnail {
    Point3 at;
    Raster picture;
    Stroke frame;
    Level level = Level::pictures;
};

/// The longer side of a thumbnail.
inline constexpr double thumbnail_pixels = 28;

/// Text over everything else. One that finds no room near its place is left out, so the first ones matter
/// most.
struct Label {
    Point3 at;
    std::string text;
    Rgb colour;
    double size = 1;  ///< Against the usual text.
    double drop = 0;  ///< How far below its place its centre is.
};

// The small pictures in a legend, besides symbols.
struct LineSwatch {
    Stroke stroke;
};
struct EllipseSwatch {
    Stroke stroke;
    bool round = false;
};
struct TintSwatch {
    Rgb colour;
};
struct SurfaceSwatch {
    std::vector<Rgb> colours;
    bool filled = true;
};
/// Each ramp runs from `low` to `high`.
struct ScaleSwatch {
    std::vector<std::vector<Rgb>> ramps;
    std::string low = "0";
    std::string high = "1";

    /// `colour` takes a share from 0 to 1.
    void add_ramp(const std::function<Rgb(double)>& colour);
};
using Swatch = std::variant<TintSwatch, Symbol, LineSwatch, EllipseSwatch, SurfaceSwatch, ScaleSwatch>;

struct LegendEntry {
    std::string text;
    /// Painted over one another.
    std::vector<Swatch> swatches;
    int label = -1;       ///< The class that it names, if any.
    bool hidden = false;  ///< Whether that class is switched off.
    int rank = 0;         ///< Entries are listed by this, after the classes.
};

/// For a mark that is drawn over the layers, and so is listed after theirs.
inline LegendEntry overlay_entry(std::string text, const Swatch& swatch) {
    return {.text = std::move(text), .swatches = {swatch}, .rank = all_layers.size()};
}

/// A remark, which is listed last.
inline LegendEntry note_entry(std::string text, std::vector<Swatch> swatches = {}) {
    return {.text = std::move(text), .swatches = std::move(swatches), .rank = all_layers.size() + 1};
}

/// How all layers draw the state that a drag began with.
Stroke ghost_stroke(const Palette& palette);
inline constexpr const char* ghost_text = "before the change";

/// One entry for each text. A class gets the swatches of all its entries: its tint, say, under its symbol.
std::vector<LegendEntry> merged_legend(std::initializer_list<std::span<const LegendEntry>> parts);

/// Primitives, with the legend entries that explain them. A layer emits both at once, so they agree.
struct Drawing {
    /// For a map only. It has no pixels until a layer colours it, and later layers paint over it.
    Raster background;
    /// A crowd of points, over the background. Its pixels have an opacity.
    Raster density;
    std::vector<Patch> patches;
    std::vector<Marker> markers;  ///< Painters need them in the order of their levels.
    std::vector<Lines> lines;
    std::vector<Surface> surfaces;
    std::vector<Thumbnail> thumbnails;
    std::vector<Label> labels;
    std::vector<LegendEntry> legend;
};

}  // namespace plml
