#pragma once

#include <array>
#include <bitset>

// The table of layers, in the order in which they are listed and their fields are painted. The row ROW(name)
// declares Layer::name, and expects name_layer() from a file in core/scene/layers.
#define PLML_LAYERS(ROW) \
    ROW(points)          \
    ROW(held_out)        \
    ROW(errors)          \
    ROW(anchors)         \
    ROW(weights)         \
    ROW(confidence)      \
    ROW(flow)            \
    ROW(ellipses)        \
    ROW(regions)         \
    ROW(margins)         \
    ROW(graph)           \
    ROW(changes)         \
    ROW(disagreement)

namespace plml {

#define PLML_ROW(name) name,
enum class Layer { PLML_LAYERS(PLML_ROW) };
#undef PLML_ROW

#define PLML_ROW(name) Layer::name,
inline constexpr std::array all_layers{PLML_LAYERS(PLML_ROW)};
#undef PLML_ROW

class LayerSet {
public:
    LayerSet() = default;
    LayerSet(std::initializer_list<Layer> layers) {
        for (const Layer layer : layers) set(layer, true);
    }

    bool has(Layer layer) const { return members_[static_cast<std::size_t>(layer)]; }
    void set(Layer layer, bool member) { members_[static_cast<std::size_t>(layer)] = member; }

    bool operator==(const LayerSet&) const = default;

private:
    std::bitset<all_layers.size()> members_;
};

}  // namespace plml
