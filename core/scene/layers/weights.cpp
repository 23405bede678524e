#include "core/scene/layer.h"
#include "core/scene/map_samplers.h"
#include "core/scene/row_colours.h"
#include "core/scene/volume_samplers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace plml {

namespace {

void draw_shells(const std::vector<Surface>& shells, Drawing& drawing) {
    SurfaceSwatch swatch;
    std::vector<double> levels;
    for (std::size_t i = 0; i < shells.size(); ++i) {
        if (shells[i].mesh.triangles.empty()) continue;
        drawing.surfaces.push_back(shells[i]);
        swatch.colours.push_back(shells[i].colour);
        levels.push_back(weight_levels.at(i));
    }
    if (!levels.empty())
        drawing.legend.push_back({fmt::format("shells at {}", fmt::join(levels, ", ")), {swatch}});
}

/// In 3D the weights colour the points, which `ShownRows` sees to, and one anchor also gets shells.
DrawField prepare_weights(const Scene& scene, Samplers& samplers) {
    const SceneInput& input = scene.input;
    const int anchor = input.view.anchor;
    const WeightSampler* pixels = scene.is_3d() ? nullptr : &samplers.of<WeightSampler>(input.fit, anchor);
    const WeightShellSampler* shells =
        scene.is_3d() && anchor >= 0 ? &samplers.of<WeightShellSampler>(input.fit, anchor) : nullptr;
    return [&input, anchor, pixels, shells](Drawing& drawing) {
        drawing.legend.push_back(weight_scale(input.palette, anchor, input.fit->model().anchors.rows()));
        if (pixels) drawing.background = pixels->raster();
        if (shells) draw_shells(shells->shells(), drawing);
    };
}

}  // namespace

LayerSpec weights_layer() {
    return {.name = "weights",
            .title = "Weight field",
            .help = "How much of each anchor's metric goes into the metric at each place.",
            .needs = {.model = true},
            .prepare_field = prepare_weights};
}

}  // namespace plml
