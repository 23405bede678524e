#include "core/scene/layer.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

bool LayerSpec::applies_to(const Scene& scene) const {
    const SceneInput& input = scene.input;
    return (!needs.model || input.fit) && (!needs.scored_rows || input.placed->scored_rows() > 0) &&
           (!needs.baseline || input.baseline) && (!needs.flat_projection || scene.projection->is_flat()) &&
           (!needs.map || scene.map) && (!prepare_field || !input.is_moving());
}

const LayerSpec& layer_spec(Layer layer) {
#define PLML_ROW(name) name##_layer(),
    static const std::array specs{PLML_LAYERS(PLML_ROW)};
#undef PLML_ROW
    return specs.at(static_cast<std::size_t>(layer));
}

LayerSet layers_named(const std::vector<std::string>& names) {
    LayerSet layers;
    std::vector<std::string> known;
    for (const Layer layer : all_layers) {
        known.emplace_back(layer_spec(layer).name);
        layers.set(layer, std::ranges::count(names, known.back()) > 0);
    }
    for (const std::string& name : names) {
        if (name.empty() || std::ranges::count(known, name) > 0) continue;
        throw InputError(fmt::format("There is no layer {}. The layers are {}.", in_quotes(name),
                                     listed(known, known.size())));
    }
    return layers;
}

bool needs_baseline(const LayerSet& layers) {
    return std::ranges::any_of(
        all_layers, [&](Layer layer) { return layers.has(layer) && layer_spec(layer).needs.baseline; });
}

}  // namespace plml
