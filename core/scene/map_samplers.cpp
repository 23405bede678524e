#include "core/scene/map_samplers.h"

#include "core/base/stopwatch.h"

namespace plml {

namespace {

int device_pixels(const Scene& scene, double logical) {
    return static_cast<int>(std::ceil(logical * scene.pixel_ratio));
}

Matrix queries_at(const Scene& scene, const Matrix& device_pixels) {
    return scene.map->points_at(device_pixels / scene.pixel_ratio);
}

/// A training point has its own class, so it is sure to find a small region, if the map shows it where it is.
RegionGrid::Seeds seeds_of(const Scene& scene, const TrainingSet& training) {
    constexpr Index most_seeds = 20'000;
    if (!scene.projection->loses_nothing() || training.size() > most_seeds) return {};
    return {scene.map->pixels_of(training.points()) * scene.pixel_ratio, training.labels()};
}

/// Whether asking about a million pixels takes seconds and not minutes. Few dimensions are searched by a
/// tree.
bool answers_quickly(const TrainingSet& training) {
    return training.dimensions() <= 3 || training.points().size() <= 100'000;
}

}  // namespace

RegionSampler::RegionSampler(const Scene& scene, const std::shared_ptr<const Fit>& fit)
    : Sampler(scene, fit),
      grid_(device_pixels(scene, scene.map->width()), device_pixels(scene, scene.map->height()),
            seeds_of(scene, *fit->model().training_set)) {}

RegionGrid::Classify RegionSampler::classify(const Control& control) const {
    return [this, &control](const Matrix& pixels) {
        return classifier().predict(queries_at(scene(), pixels), control);
    };
}

void RegionSampler::refine(const Control& control) {
    constexpr Index enough_to_time = 500;
    const Stopwatch watch;
    const Index asked_before = grid_.asked();
    grid_.refine(classify(control));
    if (const Index asked = grid_.asked() - asked_before; asked > enough_to_time)
        seconds_per_sample_ = watch.seconds() / static_cast<double>(asked);
    gave_up_ = too_slow(watch.seconds());
}

void RegionSampler::complete(const Control& control) {
    const bool affordable =
        scene().quality == Quality::exact
            ? answers_quickly(*classifier().model().training_set)
            : !gave_up_ && !too_slow(seconds_per_sample_ * static_cast<double>(grid_.unasked()));
    if (affordable) grid_.complete(classify(control));
}

void draw_class_borders(const RegionGrid& regions, const Palette& palette, Drawing& drawing) {
    if (drawing.background.pixels.empty()) drawing.background = {1, 1, 1, {palette.paper().packed()}};
    drawing.background = outline_regions(regions, drawing.background, palette);
    drawing.legend.push_back(
        {"class border", {LineSwatch{{.colour = palette.ink(), .width = 1.5, .opacity = 0.55}}}});
}

WeightSampler::WeightSampler(const Scene& scene, const std::shared_ptr<const Fit>& fit, int anchor)
    : Sampler(scene, fit), colours_(scene.input.palette, fit->model().anchors.rows(), anchor) {}

void WeightSampler::refine(const Control& control) {
    constexpr int coarsest_step = 16;
    const Stopwatch watch;
    const int step = raster_.width == 0 ? coarsest_step : std::max(1, raster_.step / 2);
    raster_ = shade_weights(
        classifier(), [this](const Matrix& pixels) { return queries_at(scene(), pixels); },
        device_pixels(scene(), scene().map->width()), device_pixels(scene(), scene().map->height()), step,
        colours_, control);
    // Each level takes four times as long as the last, so this one stops sooner than the regions.
    gave_up_ = too_slow(2 * watch.seconds());
}

void WeightSampler::complete(const Control& control) {
    if (!has_step(2) && !gave_up_) refine(control);
}

}  // namespace plml
