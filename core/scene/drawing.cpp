#include "core/scene/drawing.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace plml {

namespace {

/// From the Oklab colour space, in which equal steps look about equal.
Rgb from_oklch(double lightness, double chroma, double degrees) {
    const double a = chroma * std::cos(degrees * std::numbers::pi / 180);
    const double b = chroma * std::sin(degrees * std::numbers::pi / 180);
    const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    const auto encode = [](double linear) {
        linear = std::clamp(linear, 0.0, 1.0);
        return static_cast<float>(linear < 0.0031308 ? 12.92 * linear
                                                     : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
    };
    return {encode(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
            encode(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
            encode(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

std::array<double, 3> to_oklab(const Rgb& colour) {
    const auto linear = [](double value) {
        return value < 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    const double red = linear(colour.red);
    const double green = linear(colour.green);
    const double blue = linear(colour.blue);
    const double l = std::cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue);
    const double m = std::cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue);
    const double s = std::cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue);
    return {0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
            1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
            0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

/// Lightness, chroma, and hue in degrees.
std::array<double, 3> to_oklch(const Rgb& colour) {
    const auto [lightness, a, b] = to_oklab(colour);
    return {lightness, std::hypot(a, b), std::fmod(std::atan2(b, a) * 180 / std::numbers::pi + 360, 360)};
}

/// Successive multiples stay as far apart as can be.
constexpr double golden_angle = 137.508;

}  // namespace

std::uint32_t Rgb::packed() const {
    const auto byte = [](float value) { return (static_cast<std::uint32_t>(value * 510) + 1) / 2; };
    return 0xff000000 | byte(red) << 16 | byte(green) << 8 | byte(blue);
}

double adjusted_opacity(double suitable, double slider) {
    const double more = 2 * slider - 1;
    return more < 0 ? suitable * std::pow(1 + more, 2) : std::lerp(suitable, 1.0, more * more);
}

double colour_distance(const Rgb& a, const Rgb& b) {
    const std::array from = to_oklab(a);
    const std::array to = to_oklab(b);
    return std::hypot(from[0] - to[0], from[1] - to[1], from[2] - to[2]);
}

Rgb blend(const Rgb& from, const Rgb& to, float share) {
    return {from.red + share * (to.red - from.red), from.green + share * (to.green - from.green),
            from.blue + share * (to.blue - from.blue)};
}

Rgb Palette::of_class(int label) const {
    // Found by a search that keeps the least distance in Oklab large, under each kind of colour blindness.
    constexpr std::array<std::uint32_t, 26> on_light{
        0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x56b4e9, 0xd8ca20, 0x3c2d00, 0x000f96,
        0x87004b, 0x006900, 0x964bd2, 0x5a5a5a, 0x003c5a, 0xb4c3a5, 0x5a78ff, 0xd2a5ff, 0x4b005a,
        0x00d2b4, 0xa5965a, 0x698796, 0x966900, 0xc3002d, 0x4b3cc3, 0x78c300, 0x782d00};
    constexpr std::array<std::uint32_t, 26> on_dark{
        0x2f96dc, 0xe69f00, 0x009e73, 0xcc79a7, 0xd55e00, 0x9fd8ff, 0xf0e442, 0xa53c78, 0x694bd2,
        0x00ffb4, 0x78c300, 0xff96ff, 0x96782d, 0x696969, 0xffe1b4, 0xc31e1e, 0xb4a5f0, 0xffd2ff,
        0xa5d287, 0x0069c3, 0x96a587, 0xff8769, 0x00c3d2, 0xa54bd2, 0x4b782d, 0x5a78ff};
    if (label < std::ssize(on_light)) return Rgb::of((dark ? on_dark : on_light).at(label));
    return from_oklch((dark ? 0.58 : 0.45) + 0.13 * (label % 3), 0.15, 70 + golden_angle * label);
}

Rgb Palette::region(int label) const {
    if (!dark) return blend(paper(), of_class(label), 0.22F);
    // Dark orange and yellow are brown and olive, so they lean towards copper.
    const auto [lightness, chroma, hue] = to_oklch(of_class(label));
    const double leaning = std::max(0.0, 1 - std::abs(hue - 85) / 40);
    return from_oklch(0.2 + 0.2 * lightness, std::min(0.55 * chroma, 0.075), hue - 38 * leaning);
}

std::vector<Rgb> Palette::anchor_tints() const {
    std::vector<Rgb> tints;
    for (const double hue : {295, 155, 25, 200, 340, 115})
        tints.push_back(from_oklch(dark ? 0.48 : 0.76, 0.115, hue));
    return tints;
}

Rgb Palette::of_weight(double weight) const {
    const double t = std::clamp(weight, 0.0, 1.0);
    const double chroma = 0.01 + 0.17 * std::sqrt(t);
    return dark ? from_oklch(0.24 + 0.56 * t, chroma, 285 + 70 * t)
                : from_oklch(0.98 - 0.55 * t, 0.19 * std::pow(t, 0.8), 365 - 65 * t);
}

Rgb Palette::of_value(double share) const {
    // High values stand out most from the paper.
    const double t = std::clamp(share, 0.0, 1.0);
    return dark ? from_oklch(std::lerp(0.58, 0.93, t), 0.11 + 0.07 * t * t, 310 - 208 * t)
                : from_oklch(std::lerp(0.76, 0.28, t), 0.13, 120 + 190 * t);
}

Outline outline_of(Shape shape) {
    switch (shape) {
        case Shape::triangle: return {3, 1.42, 1.42};
        case Shape::square: return {4, 1.25, 1.25, 0.5};
        case Shape::inverted_triangle: return {3, 1.42, 1.42, 0.5};
        case Shape::star: return {10, 1.5, 0.72};
        case Shape::pentagon: return {5, 1.15, 1.15};
        case Shape::plus: return {8, 1.55, 0.68};
        case Shape::diamond: return {4, 1, 1};
        case Shape::cross: return {8, std::numbers::sqrt2, 0.3, 1};
        default: return {20, 1, 1};
    }
}

SymbolPaint paint_of(const Symbol& symbol, const Palette& palette) {
    const auto [shape, colour, radius, finish, line_width, dash] = symbol;
    switch (finish) {
        case Finish::shaded:
            return {radius,
                    colour,
                    1,
                    {blend(colour, palette.dark ? palette.paper() : palette.ink(), 0.5F), 0.2 * radius}};
        // Its wide edge makes up the rest of its size.
        case Finish::hollow: return {0.88 * radius, palette.paper(), 0.85, {colour, 0.4 * radius}};
        case Finish::haloed: return {radius, colour, 1, {palette.paper(), line_width}};
        case Finish::outlined: return {radius, colour, 1, {palette.ink(), line_width}};
        default: return {radius, colour, 0, {colour, line_width, 1, dash}};
    }
}

std::vector<Point2> corners_of(Shape shape, double radius) {
    const Outline outline = outline_of(shape);
    std::vector<Point2> corners;
    for (int i = 0; i < outline.corners; ++i) {
        const double angle = 2 * std::numbers::pi * (i + outline.turn) / outline.corners;
        const double reach = radius * (i % 2 == 0 ? outline.outer : outline.inner);
        corners.push_back({reach * std::sin(angle), -reach * std::cos(angle)});
    }
    return corners;
}

std::pair<Rgb, Rgb> side_colours(const Surface& surface, const Palette& palette) {
    // Points of the same class must stand out against a solid border.
    const float strength = surface.back_colour ? static_cast<float>(std::lerp(1, 0.42, surface.opacity)) : 1;
    // Paler, also in the dark, where a darker orange would be mud.
    const Rgb pale = palette.dark ? palette.muted() : palette.paper();
    return {blend(pale, surface.colour, strength),
            blend(pale, surface.back_colour.value_or(surface.colour), strength)};
}

Shape shape_of_class(int label) {
    constexpr int shapes = static_cast<int>(Shape::plus) + 1;
    return static_cast<Shape>(label % shapes);
}

Vertex vertex_of(const Eigen::Ref<const Vector>& point) {
    return {static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])};
}

void ScaleSwatch::add_ramp(const std::function<Rgb(double)>& colour) {
    constexpr int steps = 32;
    std::vector<Rgb>& ramp = ramps.emplace_back();
    for (int i = 0; i < steps; ++i) ramp.push_back(colour(i / (steps - 1.0)));
}

Stroke ghost_stroke(const Palette& palette) {
    // Qt draws a line of one pixel many times as fast as a wider one.
    return {palette.highlight(), 1, 0.6};
}

std::vector<LegendEntry> merged_legend(std::initializer_list<std::span<const LegendEntry>> parts) {
    std::vector<LegendEntry> merged;
    const auto add = [&](const LegendEntry& entry) {
        const auto known = std::ranges::find_if(merged, [&](const LegendEntry& other) {
            return other.label == entry.label && other.text == entry.text;
        });
        if (known == merged.end()) {
            merged.push_back(entry);
            return;
        }
        if (entry.label < 0) return;
        for (const Swatch& swatch : entry.swatches) {
            std::erase_if(known->swatches, [&](const Swatch& old) { return old.index() == swatch.index(); });
            known->swatches.push_back(swatch);
        }
        std::ranges::sort(known->swatches, {}, &Swatch::index);
    };
    for (const auto& part : parts) std::ranges::for_each(part, add);
    std::ranges::stable_sort(merged, {}, [](const LegendEntry& entry) {
        return entry.label >= 0 ? std::pair(0, entry.label) : std::pair(1, entry.rank);
    });
    return merged;
}

}  // namespace plml
