#include "core/scene/layer.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace plml {

const LayerSpec& layer_spec(Layer layer) {
    static constexpr std::array specs{
        LayerSpec{"points", "Training points", "The points that the model learns from, and that vote."},
        LayerSpec{"held-out", "Held-out points",
                  "Points that the model never saw, drawn hollow. The scores come from them."},
        LayerSpec{"errors", "Misclassified",
                  "The held-out points that the model gets wrong, each under a cross."},
        LayerSpec{"anchors", "Anchors",
                  "Each anchor owns one basis metric. Click one to see how far its weight reaches."},
        LayerSpec{"weights", "Weight field",
                  "How much of each anchor's metric goes into the metric at each place."},
        LayerSpec{"ellipses", "Metric ellipses",
                  "All points on an ellipse are equally far from its centre. It is long where the metric is "
                  "lenient."},
        LayerSpec{"regions", "Decision regions", "The class that the model gives to each place."},
        LayerSpec{"graph", "Neighbour graph", "The links along which smoothness spreads the weights."},
        LayerSpec{"changes", "Fixed and broken",
                  "Held-out points that this method gets right and the baseline wrong, or the reverse."},
        LayerSpec{"disagreement", "Disagreement",
                  "Hatching where this method and the baseline give different classes."},
    };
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

}  // namespace plml
