#pragma once

#include <compare>
#include <cstdint>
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
    /// The colours for anchors' fields, in hues that the first classes do not have.
    std::vector<Rgb> anchor_tints(int classes) const;
    /// One anchor's weight, on a scale of evenly changing lightness that starts near the paper.
    Rgb of_weight(double weight) const;

    /// For a value from 0 to 1, on a scale from purple to yellow whose every step shows on the paper.
    Rgb of_value(double share) const;

    bool operator==(const Palette&) const = default;
};

Shape shape_of_class(int label);

}  // namespace plml
