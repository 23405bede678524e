#include "core/project/view_state.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace plml {

std::span<const LayerSpec> layer_specs() {
    static constexpr std::array specs{
        LayerSpec{"points", "Training points", "The points that the model learns from, and that vote.",
                  &Layers::points},
        LayerSpec{"held-out", "Held-out points",
                  "Points that the model never saw, drawn hollow. The scores come from them.",
                  &Layers::held_out},
        LayerSpec{"errors", "Misclassified",
                  "The held-out points that the model gets wrong, each under a cross.", &Layers::errors},
        LayerSpec{"anchors", "Anchors",
                  "Each anchor owns one basis metric. Click one to see how far its weight reaches.",
                  &Layers::anchors},
        LayerSpec{"weights", "Weight field",
                  "How much of each anchor's metric goes into the metric at each place.", &Layers::weights},
        LayerSpec{"ellipses", "Metric ellipses",
                  "All points on an ellipse are equally far from its centre. It is long where the metric is "
                  "lenient.",
                  &Layers::ellipses},
        LayerSpec{"regions", "Decision regions", "The class that the model gives to each place.",
                  &Layers::regions},
        LayerSpec{"graph", "Neighbour graph", "The links along which smoothness spreads the weights.",
                  &Layers::graph},
        LayerSpec{"changes", "Fixed and broken",
                  "Held-out points that this method gets right and the baseline wrong, or the reverse.",
                  &Layers::changes},
        LayerSpec{"disagreement", "Disagreement",
                  "Hatching where this method and the baseline give different classes.",
                  &Layers::disagreement},
    };
    return specs;
}

Layers layers_named(const std::vector<std::string>& names) {
    Layers layers;
    std::vector<std::string> known;
    for (const LayerSpec& spec : layer_specs()) {
        layers.*spec.shown = std::ranges::count(names, spec.name) > 0;
        known.emplace_back(spec.name);
    }
    for (const std::string& name : names) {
        if (name.empty() || std::ranges::count(known, name) > 0) continue;
        throw InputError(fmt::format("There is no layer {}. The layers are {}.", in_quotes(name),
                                     listed(known, known.size())));
    }
    return layers;
}

}  // namespace plml
