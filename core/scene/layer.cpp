#include "core/scene/layer.h"

#include "core/base/errors.h"
#include "core/base/text.h"
#include "core/scene/map_samplers.h"

#include <fmt/format.h>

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
        if (!prepare || !is_drawn(layer, scene_)) continue;
        painters_.emplace_back(layer, prepare(scene_, samplers_));
        fades_ = fades_ || layer_spec(layer).fades_far_from_data || scene_.projection->has_gaps();
    }
    // A drag changes the model, but not its points.
    if (earlier && scene_.has_frame_of(earlier->scene_)) mask_ = earlier->mask_;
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
    if (fades_ && scene_.map) fade_far_from_data(scene_, mask_, drawing);
    return drawing;
}

}  // namespace plml
