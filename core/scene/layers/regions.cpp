#include "core/scene/layer.h"
#include "core/scene/map_samplers.h"
#include "core/scene/volumes.h"

namespace plml {

namespace {

void draw_on_map(const Scene& scene, const RegionGrid& regions, Drawing& drawing) {
    const Palette& palette = scene.input.palette;
    if (!drawing.background.pixels.empty()) {
        draw_class_borders(scene, regions, drawing);
        return;
    }
    add_class_entries(scene.input, [&](int label) { return TintSwatch{palette.region(label)}; }, drawing);
    if (!scene.as_vectors) {
        drawing.background = shade_regions(regions, palette);
        return;
    }
    for (const int label : labels_in(regions))
        drawing.patches.push_back(
            {area_rings(scene, indicator(regions, label), regions.step()), palette.region(label)});
    draw_border_lines(scene, regions, {blend(palette.paper(), palette.muted(), 0.8F), 0.7}, drawing);
}

void draw_in_volume(const Scene& scene, const RegionVolume& regions, Drawing& drawing) {
    const SceneInput& input = scene.input;
    const ViewState& view = input.view;
    // Weights and the plane would be hidden behind the surfaces, so then only their rims are drawn.
    SurfaceSwatch swatch{.filled = !view.layers.has(Layer::weights) && (!view.plane.shown || scene.cut_open)};
    for (Surface& surface : regions.surfaces(view.hidden_classes, input.palette)) {
        const double suitable = scene.cut_open ? 1 : surface.opacity;
        const double more = 2 * view.surface_opacity - 1;
        surface.opacity = more < 0 ? suitable * std::pow(1 + more, 2) : std::lerp(suitable, 1.0, more * more);
        if (!swatch.filled) {
            surface.opacity = 0;
            if (surface.mesh.lines.empty()) continue;
        }
        for (const Rgb& colour : {surface.colour, surface.back_colour.value_or(surface.colour)}) {
            if (std::ranges::count(swatch.colours, colour) == 0) swatch.colours.push_back(colour);
        }
        drawing.surfaces.push_back(std::move(surface));
    }
    if (!swatch.colours.empty())
        drawing.legend.push_back({"border near the data, each side in its class's colour", {swatch}});
}

DrawField prepare_regions(const Scene& scene, Samplers& samplers) {
    const SceneInput& input = scene.input;
    if (scene.is_3d()) {
        return [&scene, &regions = samplers.of<RegionVolumeSampler>(input.fit)](Drawing& drawing) {
            draw_in_volume(scene, regions.volume(), drawing);
        };
    }
    const RegionSampler* ghost =
        input.ghost_for(Layer::regions) ? &samplers.of<RegionSampler>(input.ghost) : nullptr;
    return [&scene, &regions = samplers.of<RegionSampler>(input.fit), ghost](Drawing& drawing) {
        draw_on_map(scene, regions.grid(), drawing);
        if (!ghost) return;
        const Stroke stroke = ghost_stroke(scene.input.palette);
        draw_border_lines(scene, ghost->grid(), stroke, drawing);
        drawing.legend.push_back({ghost_text, {LineSwatch{stroke}}});
    };
}

}  // namespace

LayerSpec regions_layer() {
    return {.name = "regions",
            .title = "Decision regions",
            .help = "The class that the model gives to each place.",
            .needs = {.model = true},
            .prepare_field = prepare_regions};
}

}  // namespace plml
