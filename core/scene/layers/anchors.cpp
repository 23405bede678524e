
#include "core/scene/layer.h"
#include "core/scene/map_samplers.h"
#include "core/scene/row_colours.h"
#include "core/scene/volumes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace plml {

namespace {

/// Smaller where each anchor has little room, as in a figure for print.
double anchor_radius(const Scene& scene) {
    constexpr double usual = 6.2;
    if (!scene.map) return usual;
    const auto anchors = static_cast<double>(std::max<Index>(16, scene.input.fit->model().anchors.rows()));
    return std::clamp(0.05 * std::sqrt(scene.map->width() * scene.map->height() / anchors), 2.6, usual);
}

/// Over a weight field, an anchor takes the colour of its own part, or stands out if that is the only part.
Symbol anchor_symbol(const Scene& scene, int anchor, const std::vector<Rgb>& colours) {
    const SceneInput& input = scene.input;
    const Palette& palette = input.palette;
    const int shown = input.view.anchor;
    const double radius = anchor_radius(scene);
    if (!input.view.layers.has(Layer::weights) || (shown >= 0 && shown != anchor))
        return {Shape::diamond, palette.ink(), radius, Finish::haloed, 0.16 * radius};
    return {Shape::diamond, shown < 0 ? colours[anchor] : palette.paper(), 1.2 * radius, Finish::outlined,
            0.29 * radius};
}

Symbol pin_on(const Symbol& anchor, const Palette& palette) {
    return {Shape::circle, anchor.colour == palette.ink() ? palette.paper() : palette.ink(),
            0.3 * anchor.radius, Finish::haloed};
}

/// Each gets its diamond on a corner.
void draw_as_pictures(const Scene& scene, const ImageShape& shape, Matrix& places, Drawing& drawing) {
    const SceneInput& input = scene.input;
    const RowPictures pictures(*input.placed->training_table, shape);
    const Matrix values = input.placed->space.to_data(input.fit->model().anchors);
    const Rgb ink = input.palette.ink();
    for (Index l = 0; l < places.rows(); ++l)
        drawing.thumbnails.push_back(
            thumbnail_of(pictures, values.row(l), place_in(places, l), {ink, 2}, ink, input.palette));
    places = scene.map->places_at(scene.map->pixels_of_places(places).array() - thumbnail_pixels / 2);
}

void draw_ghost_anchors(const Scene& scene, Drawing& drawing) {
    const Symbol ghost{Shape::diamond, ghost_stroke(scene.input.palette).colour, anchor_radius(scene),
                       Finish::hollow};
    const Matrix places = scene.projection->anchor_places(scene.input.ghost->model().anchors);
    for (Index l = 0; l < places.rows(); ++l)
        drawing.markers.push_back({place_in(places, l), ghost, Level::outlines, 0.6F});
    drawing.legend.push_back({ghost_text, {ghost}});
}

void draw_anchors(const MarkContext& context, Drawing& drawing) {
    const SceneInput& input = context.scene.input;
    if (!shows_anchors(input)) return;
    const Projection& projection = *context.scene.projection;
    const TrainingResult& training = *input.fit->training;
    Matrix places = projection.anchor_places(training.model.anchors);
    if (places.rows() == 0) return;
    if (const auto& shape = input.view.image;
        shape && context.scene.map && shows_pictures(input, *context.scene.map))
        draw_as_pictures(context.scene, *shape, places, drawing);
    if (input.ghost_for(Layer::anchors)) draw_ghost_anchors(context.scene, drawing);
    const Vector opacities = projection.anchor_opacities(training.model.anchors).cwiseMax(0.3);
    const bool over_field = input.view.layers.has(Layer::weights);
    const std::vector<Rgb> colours =
        over_field ? anchor_colours(training.model, input.palette) : std::vector<Rgb>();
    for (int l = 0; l < places.rows(); ++l) {
        if (over_field && (input.view.anchor < 0 || input.view.anchor == l))
            drawing.labels.push_back(
                {place_in(places, l), std::to_string(l + 1), input.palette.ink(), 0.9, -15});
        Marker marker{place_in(places, l), anchor_symbol(context.scene, l, colours), Level::anchors,
                      input.view.anchor == l ? 1 : static_cast<float>(opacities[l])};
        drawing.markers.push_back(marker);
        if (std::ranges::count(training.pinned_at, l) == 0) continue;
        marker.symbol = pin_on(marker.symbol, input.palette);
        drawing.markers.push_back(marker);
    }
    const Symbol usual =
        anchor_symbol(context.scene, input.view.anchor == 0 && places.rows() > 1 ? 1 : 0, colours);
    drawing.legend.push_back({"anchor", {usual}});
    if (!training.pinned_at.empty())
        drawing.legend.push_back({"pinned", {usual, pin_on(usual, input.palette)}});
}

enum WeightChannel { which_anchor, own_weight, weight_lead };

/// Of one anchor, or for -1, of the strongest at each place, with its lead over the second.
class WeightSampler final : public FieldSampler {
public:
    using FieldSampler::FieldSampler;

private:
    Samples sample(const Matrix& places, const Control& control) const override {
        Matrix weights = weights_at(classifier(), projection(), places, control);
        Samples samples(places.rows(), channels);
        for (Index i = 0; i < weights.rows(); ++i) {
            int shown = anchor();
            if (shown < 0) weights.row(i).maxCoeff(&shown);
            const double own = std::exchange(weights(i, shown), 0);
            samples.row(i) = Eigen::Array3d(shown, own, own - weights.row(i).maxCoeff()).cast<float>();
        }
        return samples;
    }
};

/// Where the strongest anchor changes.
void draw_territories(const Scene& scene, const WeightSampler& field, Drawing& drawing) {
    const GridValues strongest = field.channel(which_anchor);
    const GridValues leads = field.channel(weight_lead) + 1e-6F;
    for (Index l = 0; l < scene.input.fit->model().anchors.rows(); ++l)
        draw_contours(scene, (strongest == static_cast<float>(l)).select(leads, -leads), field.step(), 0,
                      {scene.input.palette.paper(), 1}, drawing);
}

void draw_weight_field(const Scene& scene, const WeightColours& colours, const WeightSampler& field,
                       const WeightSampler* ghost, Drawing& drawing) {
    constexpr double negligible_weight = 0.01;
    const Palette& palette = scene.input.palette;
    drawing.background = field.shaded([&](const FieldSampler::Sample& at) {
        return colours.of(static_cast<int>(at[which_anchor]), at[own_weight]);
    });
    const GridValues weights = field.channel(own_weight);
    if (ghost) {
        // One contour, as it is and as it was, shows the change.
        const double level = colours.full() / 2;
        const Stroke now{palette.ink(), 1, 0.7};
        draw_contours(scene, weights, field.step(), level, now, drawing);
        draw_contours(scene, ghost->channel(own_weight), ghost->step(), level, ghost_stroke(palette),
                      drawing);
        drawing.legend.push_back({fmt::format("weight {:.2g}", level), {LineSwatch{now}}});
        drawing.legend.push_back({ghost_text, {LineSwatch{ghost_stroke(palette)}}});
    } else if (scene.input.view.anchor < 0) {
        draw_territories(scene, field, drawing);
    } else {
        const Stroke edge{palette.of_weight(1), 1.6, 1, Dash::dashed};
        draw_contours(scene, weights, field.step(), negligible_weight, edge, drawing);
        drawing.legend.push_back(
            {fmt::format("its reach ends: weight {}", negligible_weight), {LineSwatch{edge}}});
    }
}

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
    const WeightSampler* field = scene.is_3d() ? nullptr : &samplers.of<WeightSampler>(input.fit, anchor);
    const bool has_ghost =
        field && input.ghost_for(Layer::weights) && anchor < input.ghost->model().anchors.rows();
    const WeightSampler* ghost = has_ghost ? &samplers.of<WeightSampler>(input.ghost, anchor) : nullptr;
    const WeightShellSampler* shells =
        scene.is_3d() && anchor >= 0 ? &samplers.of<WeightShellSampler>(input.fit, anchor) : nullptr;
    return [&scene, colours = WeightColours(input), field, ghost, shells](Drawing& drawing) {
        drawing.legend.push_back(colours.legend());
        if (field) draw_weight_field(scene, colours, *field, ghost, drawing);
        if (shells) draw_shells(shells->volume(), drawing);
    };
}

}  // namespace

LayerSpec anchors_layer() {
    return {.name = "anchors",
            .title = "Anchors",
            .help = "Each anchor owns one basis metric. Click one to see how far its weight reaches.",
            .needs = {.model = true},
            .draw_marks = draw_anchors};
}

LayerSpec weights_layer() {
    return {.name = "weights",
            .title = "Weight field",
            .help = "How much of each anchor's metric goes into the metric at each place.",
            .needs = {.model = true},
            .prepare_field = prepare_weights,
            .fades_far_from_data = true};
}

}  // namespace plml
