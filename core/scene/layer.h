#pragma once

#include "core/project/view_state.h"
#include "core/scene/sampler.h"
#include "core/scene/shown_rows.h"

namespace plml {

/// What a layer draws its marks from.
struct MarkContext {
    const Scene& scene;
    const ShownRows& rows;
    const Control& control;
};

/// Draws a field from its samplers as they stand. It is called again after each finer level.
using DrawField = std::function<void(Drawing& drawing)>;

/// All that the program knows about one layer.
struct LayerSpec {
    /// In flags and project files.
    std::string_view name;
    std::string_view title;
    /// For a tooltip and the guide.
    std::string_view help;

    /// What it needs in order to apply. Otherwise it has neither primitives nor legend entries.
    struct Needs {
        bool model = false;
        bool scored_rows = false;
        bool baseline = false;
        bool flat_projection = false;
        bool map = false;
    } needs;

    /// For what is drawn in one step, such as points and lines.
    void (*draw_marks)(const MarkContext& context, Drawing& drawing) = nullptr;
    /// For what takes many queries, such as regions. It asks for its samplers, and says how to draw them.
    DrawField (*prepare_field)(const Scene& scene, Samplers& samplers) = nullptr;

    /// Whether the map's fields fade away from the data while it is shown.
    bool fades_far_from_data = false;

    bool applies_to(const Scene& scene) const;
};

#define PLML_ROW(name) LayerSpec name##_layer();
PLML_LAYERS(PLML_ROW)
#undef PLML_ROW

const LayerSpec& layer_spec(Layer layer);

/// Just the named layers. Throws InputError for an unknown name.
LayerSet layers_named(const std::vector<std::string>& names);

/// Whether any of them compares with a baseline.
bool needs_baseline(const LayerSet& layers);

/// The view, with the layers that show what a setting does. One of them is to show a ghost of the start.
ViewState emphasising(ViewState view, const SettingSpec& setting);
/// The view, with the layers that move during a stage of training.
ViewState emphasising(ViewState view, Stage stage);

}  // namespace plml
