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

ViewState emphasising(ViewState view, const SettingSpec& setting) {
    if (setting.name == "floor") {
        view.ghost_layer = Layer::ellipses;
    } else if (setting.stage == Stage::anchors) {
        view.ghost_layer = Layer::anchors;
    } else if (setting.stage == Stage::vote) {
        view.ghost_layer = Layer::regions;
    } else if (setting.stage != Stage::space) {
        view = emphasising(std::move(view), setting.stage);
        view.ghost_layer = setting.stage < Stage::triplets ? Layer::weights : Layer::ellipses;
    }
    if (view.ghost_layer) view.show_layer(*view.ghost_layer, true);

    if (setting.stage == Stage::metrics) view.ellipse_size = EllipseSize::unit;
    return view;
}

ViewState emphasising(ViewState view, Stage stage) {
    if (stage == Stage::space || stage == Stage::vote) return view;
    const bool before_metrics = stage < Stage::triplets;
    view.show_layer(before_metrics ? Layer::weights : Layer::margins, true);
    view.show_layer(before_metrics ? Layer::anchors : Layer::ellipses, true);
    // Under a field they would be only lines, which hide its contours.
    if (before_metrics) view.show_layer(Layer::regions, false);
    return view;
}

}  // namespace plml
