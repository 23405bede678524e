#include "core/scene/layer.h"
#include "core/scene/map_samplers.h"
#include "core/scene/volume_samplers.h"

namespace plml {

namespace {

void draw_on_map(const SceneInput& input, const RegionGrid& regions, Drawing& drawing) {
    if (!drawing.background.pixels.empty()) {
        draw_class_borders(regions, input.palette, drawing);
        return;
    }
    drawing.background = shade_regions(regions, input.palette);
    add_class_entries(input, [&](int label) { return TintSwatch{input.palette.region(label)}; }, drawing);
}

void draw_in_volume(const SceneInput& input, const RegionVolume& regions, Drawing& drawing) {
    const ViewState& view = input.view;
    // Weights and the plane would be hidden behind the surfaces, so then only their rims are drawn.
    SurfaceSwatch swatch{.filled = !view.layers.has(Layer::weights) && !view.plane.shown};
    for (Surface& surface : regions.surfaces(view.hidden_classes, input.palette)) {
        if (!swatch.filled) {
            surface.opacity = 0;
            surface.line_colour = blend(surface.colour, input.palette.paper(), 0.75F);
            if (surface.mesh.lines.empty()) continue;
        }
        swatch.colours.push_back(surface.colour);
        drawing.surfaces.push_back(std::move(surface));
    }
    if (!swatch.colours.empty()) drawing.legend.push_back({"border between classes", {swatch}});
}

DrawField prepare_regions(const Scene& scene, Samplers& samplers) {
    const SceneInput& input = scene.input;
    if (scene.is_3d()) {
        return [&input, &regions = samplers.of<RegionVolumeSampler>(input.fit)](Drawing& drawing) {
            draw_in_volume(input, regions.volume(), drawing);
        };
    }
    return [&input, &regions = samplers.of<RegionSampler>(input.fit)](Drawing& drawing) {
        draw_on_map(input, regions.grid(), drawing);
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
