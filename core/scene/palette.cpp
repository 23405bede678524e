#include "core/scene/palette.h"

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

/// Successive multiples stay as far apart as can be.
constexpr double golden_angle = 137.508;

}  // namespace

std::uint32_t Rgb::packed() const {
    const auto byte = [](float value) { return (static_cast<std::uint32_t>(value * 510) + 1) / 2; };
    return 0xff000000 | byte(red) << 16 | byte(green) << 8 | byte(blue);
}

Rgb blend(const Rgb& from, const Rgb& to, float share) {
    return {from.red + share * (to.red - from.red), from.green + share * (to.green - from.green),
            from.blue + share * (to.blue - from.blue)};
}

Rgb Palette::of_class(int label) const {
    constexpr std::array<std::uint32_t, 7> first{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                                 0xd55e00, 0x56b4e9, 0xd8ca20};
    if (label == 0 && dark) return Rgb::of(0x2f96dc);
    if (label < std::ssize(first)) return Rgb::of(first.at(label));
    // The sequence below would come back to yellow and blue too soon for the ten digits.
    if (label == 8) return Rgb::of(dark ? 0xb07d55 : 0x7a4420);
    if (label == 9) return Rgb::of(dark ? 0x9aa3ad : 0x6b7480);
    return from_oklch((dark ? 0.58 : 0.45) + 0.13 * (label % 3), 0.15, 70 + golden_angle * label);
}

Rgb Palette::of_anchor(int anchor, double weight) const {
    const Rgb hue =
        from_oklch((dark ? 0.4 : 0.8) + 0.035 * (anchor % 3), dark ? 0.095 : 0.1, 20 + golden_angle * anchor);
    return blend(paper(), hue, static_cast<float>(std::clamp(weight, 0.0, 1.0)));
}

Rgb Palette::of_weight(double weight) const {
    const double t = std::clamp(weight, 0.0, 1.0);
    const double chroma = 0.01 + 0.17 * std::sqrt(t);
    return dark ? from_oklch(0.24 + 0.56 * t, chroma, 285 + 70 * t)
                : from_oklch(0.98 - 0.55 * t, 0.19 * std::pow(t, 0.8), 365 - 65 * t);
}

Rgb Palette::of_value(double share) const {
    const double t = std::clamp(share, 0.0, 1.0);
    return from_oklch(std::lerp(dark ? 0.45 : 0.32, 0.88, t), 0.11 + 0.07 * t * t, 310 - 208 * t);
}

Shape shape_of_class(int label) {
    constexpr int shapes = static_cast<int>(Shape::plus) + 1;
    return static_cast<Shape>(label % shapes);
}

}  // namespace plml
