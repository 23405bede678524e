#include "core/scene/anchor_sheet.h"

#include "core/scene/nearness.h"

#include <fmt/format.h>

namespace plml {

AnchorSheet anchor_sheet(const Scene& scene, const Control& control) {
    constexpr int step = 2;
    const Palette& palette = scene.input.palette;
    const Projection& projection = *scene.projection;
    const Model& model = scene.input.fit->model();
    const auto samples = [&](double logical) {
        return static_cast<int>(logical * scene.pixel_ratio) / step + 2;
    };
    const Raster frame{samples(scene.map->width()), samples(scene.map->height()), step};
    Matrix pixels(Index{frame.width} * frame.height, 2);
    for (int row = 0, i = 0; row < frame.height; ++row) {
        for (int column = 0; column < frame.width; ++column)
            pixels.row(i++) << column * step + 0.5, row * step + 0.5;
    }
    const Matrix places = scene.map->places_at(pixels / scene.pixel_ratio);
    const Matrix weights = weights_at(scene.input.fit->classifier, projection, places, control);
    const Vector presence = projection.has_gaps() ? projection.presence(places)
                                                  : Nearness(projection, *model.training_set).at(places);
    const double full = std::ceil(10 * model.weights->maxCoeff() - 1e-9) / 10;
    const auto colour = [&](double share) { return palette.of_weight(0.85 * share); };

    const Matrix points = places_of(projection, *model.training_set);
    const Matrix anchors = projection.anchor_places(model.anchors);
    Drawing backdrop{.background = frame};
    for (Index i = 0; i < points.rows(); i += 1 + points.rows() / 600)
        backdrop.markers.push_back({place_in(points, i),
                                    {Shape::circle, palette.muted(), 0.8, Finish::haloed},
                                    Level::points,
                                    0.6F});
    ScaleSwatch scale{.high = fmt::format("{:.2g}", full)};
    scale.add_ramp(colour);
    AnchorSheet sheet{.scale = {"weight of the anchor, faded far from the data", {scale}}};
    for (Index l = 0; l < weights.cols(); ++l) {
        control.check();
        Drawing& map = sheet.maps.emplace_back(backdrop);
        for (Index i = 0; i < weights.rows(); ++i) {
            const Rgb tint = scale.ramps[0][std::lround(std::min(weights(i, l) / full, 1.0) *
                                                        static_cast<double>(scale.ramps[0].size() - 1))];
            map.background.pixels.push_back(
                blend(palette.paper(), tint, static_cast<float>(presence[i])).packed());
        }
        if (l < anchors.rows())
            map.markers.push_back({place_in(anchors, l),
                                   {Shape::diamond, palette.paper(), 4.5, Finish::outlined, 1.3},
                                   Level::anchors});
    }
    return sheet;
}

}  // namespace plml
