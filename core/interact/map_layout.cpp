#include "core/interact/map_layout.h"

namespace plml {

Ticks map_ticks(const MapGeometry& geometry, int axis, double magnification) {
    const Area& area = geometry.area();
    const Bend& bend = geometry.projection().axes()[axis].bend;
    if (axis == 1) {
        Ticks ticks = axis_ticks(area.bottom, area.top, geometry.height() / (70 * magnification), bend);
        for (auto& [at, text] : ticks) at = (area.top - at) / area.height() * geometry.height();
        return geometry.projection().is_line() ? Ticks() : ticks;
    }
    Ticks ticks = axis_ticks(area.left, area.right, geometry.width() / (95 * magnification), bend);
    if (std::ranges::any_of(ticks, [](const auto& tick) { return tick.second.size() > 6; }))
        ticks = axis_ticks(area.left, area.right, geometry.width() / (190 * magnification), bend);
    for (auto& [at, text] : ticks) at = (at - area.left) / area.width() * geometry.width();
    return ticks;
}

std::string map_caption(const MapGeometry& geometry) {
    return geometry.warped() ? "Warped: the space as one point's own metric sees it."
                             : geometry.projection().caption();
}

MapLayout lay_out_map(const std::shared_ptr<const Projection>& projection, const Pane& pane,
                      const ViewState& view, const Viewport& room) {
    const Classifier* classifier = pane.fit() ? &pane.fit()->classifier : nullptr;
    const auto place = [&](std::size_t digits, const Classifier* warping) {
        const auto scaled = [&](double pixels) {
            return static_cast<int>(std::lround(pixels * room.magnification));
        };
        const Margins margins{scaled(digits > 0 ? 22 + 7 * static_cast<double>(digits) : 10), scaled(24),
                              scaled(10), scaled(digits > 0 ? 40 : 6)};
        return MapLayout{margins, MapGeometry(projection, *pane.snapshot->placed, view, warping,
                                              room.width - margins.left - margins.right,
                                              room.height - margins.top - margins.bottom)};
    };
    if (!projection->axes()[0].ticked) return place(0, classifier);
    // The left margin grows in steps of several digits, so that panning seldom resizes the map.
    std::size_t digits = 5;
    for (const auto& [at, text] : map_ticks(place(digits, nullptr).geometry, 1, room.magnification))
        digits = std::max(digits, (text.size() + 2) / 4 * 4 + 1);
    return place(digits, classifier);
}

int pane_columns(int count, const Viewport& room, const Projection& projection) {
    if (count != 2) return static_cast<int>(std::ceil(std::sqrt(count)));
    const auto scale = [&](double columns, double rows) {
        return std::min(
            (room.width / room.magnification / columns - 70) / projection.axes()[0].extent.length(),
            (room.height / room.magnification / rows - 64) / projection.axes()[1].extent.length());
    };
    // Side by side is the easier to compare, so stacking must gain something.
    return 1.15 * scale(2, 1) >= scale(1, 2) ? 2 : 1;
}

}  // namespace plml
