
#include "core/scene/layer.h"
#include "core/scene/map_samplers.h"
#include "core/scene/volumes.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

namespace {

/// 1 at the samples of one class, and 0 elsewhere.
GridValues indicator(const RegionGrid& regions, int label) {
    GridValues values(regions.rows(), regions.columns());
    std::ranges::transform(regions.labels(), values.data(),
                           [label](int here) { return here == label ? 1.F : 0.F; });
    return values;
}

/// Those that the grid has, without that of the gaps.
std::vector<int> labels_in(const RegionGrid& regions) {
    std::vector<bool> present(gap_label + 1);
    for (const int label : regions.labels()) present[label] = true;
    present[gap_label] = false;
    return rows_where(present, true);
}

void draw_border_lines(const Scene& scene, const RegionGrid& regions, const Stroke& stroke,
                       Drawing& drawing) {
    std::vector<int> labels = labels_in(regions);
    // Every border of the last class is also one of another.
    if (!scene.projection->has_gaps() && !labels.empty()) labels.pop_back();
    for (const int label : labels)
        draw_contours(scene, blurred(indicator(regions, label)), regions.step(), 0.5, stroke, drawing);
}

/// Draws only the borders between the classes, over whatever the background shows.
void draw_class_borders(const Scene& scene, const RegionGrid& regions, Drawing& drawing) {
    const Palette& palette = scene.input.palette;
    const Stroke stroke{.colour = blend(palette.paper(), palette.ink(), 0.6F), .width = 1.2};
    drawing.legend.push_back({"class border", {LineSwatch{stroke}}});
    if (scene.as_vectors) {
        draw_border_lines(scene, regions, stroke, drawing);
        return;
    }
    if (drawing.background.pixels.empty()) drawing.background = {1, 1, 1, {palette.paper().packed()}};
    drawing.background = outline_regions(regions, drawing.background, palette);
}

void draw_on_map(const Scene& scene, const RegionGrid& regions, Drawing& drawing) {
    const Palette& palette = scene.input.palette;
    if (!drawing.background.pixels.empty()) {
        draw_class_borders(scene, regions, drawing);
        return;
    }
    add_class_entries(scene.input, [&](int label) { return TintSwatch{palette.region(label)}; }, drawing);
    if (!scene.as_vectors) {
        drawing.background = shade_regions(regions, palette);
        return;
    }
    for (const int label : labels_in(regions))
        drawing.patches.push_back(
            {area_rings(scene, indicator(regions, label), regions.step()), palette.region(label)});
    draw_border_lines(scene, regions, {blend(palette.paper(), palette.muted(), 0.8F), 0.7}, drawing);
}

void draw_in_volume(const Scene& scene, const RegionVolume& regions, Drawing& drawing) {
    const SceneInput& input = scene.input;
    const ViewState& view = input.view;
    // Weights and the plane would be hidden behind the surfaces, so then only their rims are drawn.
    SurfaceSwatch swatch{.filled = !view.layers.has(Layer::weights) && (!view.plane.shown || scene.cut_open)};
    for (Surface& surface : regions.surfaces(view.hidden_classes, input.palette)) {
        surface.opacity = adjusted_opacity(scene.cut_open ? 1 : surface.opacity, view.surface_opacity);
        if (!swatch.filled) {
            surface.opacity = 0;
            if (surface.mesh.lines.empty()) continue;
        }
        for (const Rgb& colour : {surface.colour, surface.back_colour.value_or(surface.colour)}) {
            if (std::ranges::count(swatch.colours, colour) == 0) swatch.colours.push_back(colour);
        }
        drawing.surfaces.push_back(std::move(surface));
    }
    if (!swatch.colours.empty())
        drawing.legend.push_back({"border near the data, each side in its class's colour", {swatch}});
}

DrawField prepare_regions(const Scene& scene, Samplers& samplers) {
    const SceneInput& input = scene.input;
    if (scene.is_3d()) {
        return [&scene, &regions = samplers.of<RegionVolumeSampler>(input.fit)](Drawing& drawing) {
            draw_in_volume(scene, regions.volume(), drawing);
        };
    }
    const RegionSampler* ghost =
        input.ghost_for(Layer::regions) ? &samplers.of<RegionSampler>(input.ghost) : nullptr;
    return [&scene, &regions = samplers.of<RegionSampler>(input.fit), ghost](Drawing& drawing) {
        draw_on_map(scene, regions.grid(), drawing);
        if (!ghost) return;
        const Stroke stroke = ghost_stroke(scene.input.palette);
        draw_border_lines(scene, ghost->grid(), stroke, drawing);
        drawing.legend.push_back({ghost_text, {LineSwatch{stroke}}});
    };
}

/// From the paper where all classes are equally likely, to a strong tint where one is certain.
Rgb confidence_colour(const Palette& palette, int label, double sureness) {
    return blend(palette.paper(), palette.of_class(label), 0.55F * static_cast<float>(sureness));
}

/// Its channels are the likeliest class, and how sure that is.
class ConfidenceSampler final : public FieldSampler {
public:
    using FieldSampler::FieldSampler;

private:
    Samples sample(const Matrix& places, const Control& control) const override {
        const Rows asked = outside_gaps(projection(), places);
        const Matrix queries = queries_at(classifier(), projection(), gather_rows(places, asked));
        const Matrix chances = classifier().answer(queries, control).probabilities;
        const double even = 1 / static_cast<double>(chances.cols());
        Samples samples = Samples::Zero(places.rows(), channels);
        for (Index i = 0; i < chances.rows(); ++i) {
            int likeliest = 0;
            const double chance = chances.row(i).maxCoeff(&likeliest);
            samples.row(asked[i]) << static_cast<float>(likeliest),
                static_cast<float>(std::max(0.0, chance - even) / (1 - even)), 0;
        }
        return samples;
    }
};

DrawField prepare_confidence(const Scene& scene, Samplers& samplers) {
    const SceneInput& input = scene.input;
    // A map has one background.
    if (input.view.layers.has(Layer::weights)) return [](Drawing&) {};
    return [&input, &sampler = samplers.of<ConfidenceSampler>(input.fit)](Drawing& drawing) {
        const int classes = input.fit->model().training_set->classes;
        ScaleSwatch scale{.low = fmt::format("{:.2g}", 1.0 / classes)};
        for (int label = 0; label < std::min(classes, 3); ++label)
            scale.add_ramp([&](double share) { return confidence_colour(input.palette, label, share); });
        drawing.background = sampler.shaded([&](const FieldSampler::Sample& sample) {
            return confidence_colour(input.palette, static_cast<int>(sample[0]), sample[1]);
        });
        drawing.legend.push_back({"probability of the likeliest class", {scale}});
    };
}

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

LayerSpec regions_layer() {
    return {.name = "regions",
            .title = "Decision regions",
            .help = "The class that the model gives to each place.",
            .needs = {.model = true},
            .prepare_field = prepare_regions};
}

LayerSpec confidence_layer() {
    return {.name = "confidence",
            .title = "Confidence",
            .help =
                "The likeliest class at each place, the stronger the surer the model is. A weight field "
                "takes its place.",
            .needs = {.model = true, .map = true},
            .prepare_field = prepare_confidence};
}

LayerSpec disagreement_layer() {
    return {.name = "disagreement",
            .title = "Disagreement",
            .help = "Hatching where this method and the baseline give different classes.",
            .needs = {.model = true, .baseline = true, .map = true},
            .prepare_field = prepare_disagreement};
}

}  // namespace plml
