#include "core/scene/layer.h"
#include "core/scene/map_samplers.h"

namespace plml {

namespace {

DrawField prepare_disagreement(const Scene& scene, Samplers& samplers) {
    const auto& own = samplers.of<RegionSampler>(scene.input.fit);
    const auto& other = samplers.of<RegionSampler>(scene.input.baseline);
    return [&scene, &own, &other](Drawing& drawing) {
        const SceneInput& input = scene.input;
        if (!input.view.layers.has(Layer::regions)) draw_class_borders(scene, own.grid(), drawing);
        if (!scene.as_vectors) {
            hatch_differences(own.grid(), other.grid(), input.palette, scene.pixel_ratio, drawing.background);
        } else if (own.grid().step() == other.grid().step()) {
            GridValues differs(own.grid().rows(), own.grid().columns());
            std::ranges::transform(own.grid().labels(), other.grid().labels(), differs.data(),
                                   std::not_equal_to());
            drawing.patches.push_back(
                {area_rings(scene, differs, own.grid().step()), input.palette.highlight(), 0.35});
        }
        drawing.legend.push_back(
            {"differs from " + std::string(method_title(input.view.baseline)),
             {LineSwatch{{.colour = input.palette.highlight(), .width = 4, .opacity = 0.6}}}});
    };
}

}  // namespace

LayerSpec disagreement_layer() {
    return {.name = "disagreement",
            .title = "Disagreement",
            .help = "Hatching where this method and the baseline give different classes.",
            .needs = {.model = true, .baseline = true, .map = true},
            .prepare_field = prepare_disagreement};
}

}  // namespace plml
