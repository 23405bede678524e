#include "core/scene/drawing.h"

#include <algorithm>

namespace plml {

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
