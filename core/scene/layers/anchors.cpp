#include "core/scene/layer.h"
#include "core/scene/row_colours.h"
#include "core/scene/row_pictures.h"

#include <algorithm>

namespace plml {

namespace {

/// Over a weight field, an anchor takes the colour of its own part, or stands out if that is the only part.
Symbol anchor_symbol(const SceneInput& input, int anchor, const std::vector<Rgb>& colours) {
    const Palette& palette = input.palette;
    const int shown = input.view.anchor;
    if (!input.view.layers.has(Layer::weights) || (shown >= 0 && shown != anchor))
        return {Shape::diamond, palette.ink(), 6.2, Finish::haloed, 1};
    return {Shape::diamond, shown < 0 ? colours[anchor] : palette.paper(), 7.5, Finish::outlined, 1.8};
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
    const Symbol ghost{Shape::diamond, ghost_stroke(scene.input.palette).colour, 6.2, Finish::hollow};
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
        Marker marker{place_in(places, l), anchor_symbol(input, l, colours), Level::anchors,
                      input.view.anchor == l ? 1 : static_cast<float>(opacities[l])};
        drawing.markers.push_back(marker);
        if (std::ranges::count(training.pinned_at, l) == 0) continue;
        marker.symbol = pin_on(marker.symbol, input.palette);
        drawing.markers.push_back(marker);
    }
    const Symbol usual = anchor_symbol(input, input.view.anchor == 0 && places.rows() > 1 ? 1 : 0, colours);
    drawing.legend.push_back({"anchor", {usual}});
    if (!training.pinned_at.empty())
        drawing.legend.push_back({"pinned", {usual, pin_on(usual, input.palette)}});
}

}  // namespace

LayerSpec anchors_layer() {
    return {.name = "anchors",
            .title = "Anchors",
            .help = "Each anchor owns one basis metric. Click one to see how far its weight reaches.",
            .needs = {.model = true},
            .draw_marks = draw_anchors};
}

}  // namespace plml
