#include "core/scene/layer_drawing.h"

#include "core/scene/map_samplers.h"

#include <algorithm>

namespace plml {

namespace {

bool is_drawn(Layer layer, const Scene& scene) {
    return scene.input.view.layers.has(layer) && layer_spec(layer).applies_to(scene);
}

/// Runs `draw`, and ranks the legend entries that it adds by the layer's place in the table.
void draw_layer(Layer layer, Drawing& drawing, const DrawField& draw) {
    const std::size_t first = drawing.legend.size();
    draw(drawing);
    for (LegendEntry& entry : std::span(drawing.legend).subspan(first)) {
        if (entry.rank == 0) entry.rank = static_cast<int>(layer);
    }
}

}  // namespace

Drawing draw_marks(const Scene& scene, const Control& control) {
    const ShownRows rows(scene, control);
    Drawing drawing;
    for (const Layer layer : all_layers) {
        const auto draw = layer_spec(layer).draw_marks;
        if (draw && is_drawn(layer, scene))
            draw_layer(layer, drawing, [&](Drawing& into) { draw({scene, rows, control}, into); });
    }
    std::ranges::stable_sort(drawing.markers, {}, &Marker::level);
    return drawing;
}

Fields::Fields(Scene scene, const Fields* earlier)
    : scene_(std::move(scene)),
      samplers_(scene_, earlier && scene_.has_frame_of(earlier->scene_) ? &earlier->samplers_ : nullptr) {
    for (const Layer layer : all_layers) {
        const auto prepare = layer_spec(layer).prepare_field;
        if (prepare && is_drawn(layer, scene_)) painters_.emplace_back(layer, prepare(scene_, samplers_));
    }
}

bool Fields::is_sharp() const {
    return std::ranges::all_of(samplers_.all(), [](const auto& entry) { return entry.second->is_sharp(); });
}

void Fields::refine(const Control& control) {
    for (const auto& [key, sampler] : samplers_.all()) {
        if (!sampler->is_sharp()) sampler->refine(control);
    }
}

void Fields::complete(const Control& control) {
    while (!is_sharp()) refine(control);
    for (const auto& [key, sampler] : samplers_.all()) sampler->complete(control);
}

Drawing Fields::drawing() const {
    Drawing drawing;
    for (const auto& [layer, draw] : painters_) draw_layer(layer, drawing, draw);
    if (scene_.projection->has_gaps() && !drawing.background.pixels.empty()) {
        const int step =
            std::max(drawing.background.step, static_cast<int>(std::ceil(2 * scene_.pixel_ratio)));
        if (mask_.step != step) mask_ = presence_mask(scene_, step);
        fade_by_mask(mask_, scene_.input.palette, drawing.background);
    }
    return drawing;
}

}  // namespace plml
