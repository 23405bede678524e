#include "core/scene/map_samplers.h"

#include "core/base/parallel.h"
#include "core/base/stopwatch.h"

namespace plml {

namespace {

int device_pixels(const Scene& scene, double logical) {
    return static_cast<int>(std::ceil(logical * scene.pixel_ratio));
}

Matrix places_at(const Scene& scene, const Matrix& device_pixels) {
    return scene.map->places_at(device_pixels / scene.pixel_ratio);
}

/// Samples the whole map every `step` device pixels, in blocks of so many samples.
Raster sampled_raster(const Scene& scene, int step, Index block,
                      const std::function<void(const Matrix& pixels, std::uint32_t* colours)>& shade,
                      const Control& control) {
    const auto samples = [&](double logical) {
        return (device_pixels(scene, logical) + step - 2) / step + 1;
    };
    Raster raster{samples(scene.map->width()), samples(scene.map->height()), step};
    raster.pixels.resize(Index{raster.width} * raster.height);
    parallel_blocks(std::ssize(raster.pixels), block, control, "", [&](Index begin, Index end) {
        Matrix pixels(end - begin, 2);
        for (Index i = begin; i < end; ++i) {
            const Index row = i / raster.width;
            pixels.row(i - begin) << static_cast<double>(i % raster.width * step) + 0.5,
                static_cast<double>(row * step) + 0.5;
        }
        shade(pixels, &raster.pixels[begin]);
    });
    return raster;
}

/// A training point has its own class, so it is sure to find a small region, if the map shows it where it is.
RegionGrid::Seeds seeds_of(const Scene& scene, const TrainingSet& training) {
    constexpr Index most_seeds = 20'000;
    const Projection& projection = *scene.projection;
    if (!projection.has_gaps() && (!projection.loses_nothing() || training.size() > most_seeds)) return {};
    return {scene.map->pixels_of_places(places_of(projection, training)) * scene.pixel_ratio,
            training.labels()};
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
        return classes_at(classifier(), *scene().projection, places_at(scene(), pixels), control);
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

Raster presence_mask(const Scene& scene, int step) {
    const auto shade = [&](const Matrix& pixels, std::uint32_t* colours) {
        const Vector presence = scene.projection->presence(places_at(scene, pixels));
        for (Index i = 0; i < presence.size(); ++i) {
            const auto eased = static_cast<float>(presence[i] * presence[i] * (3 - 2 * presence[i]));
            colours[i] = Rgb{eased, eased, eased}.packed();
        }
    };
    return sampled_raster(scene, step, 1024, shade, {});
}

WeightSampler::WeightSampler(const Scene& scene, const std::shared_ptr<const Fit>& fit, int anchor)
    : ShadeSampler(scene, fit), colours_(scene.input.palette, fit->model().anchors.rows(), anchor) {}

void WeightSampler::shade(const Matrix& places, std::uint32_t* colours, const Control& control) const {
    const Matrix weights = weights_at(classifier(), *scene().projection, places, control);
    for (Index i = 0; i < weights.rows(); ++i) colours[i] = colours_.of(row_data(weights, i)).packed();
}

void ShadeSampler::refine(const Control& control) {
    constexpr int coarsest_step = 16;
    const Stopwatch watch;
    const int step = raster_.width == 0 ? coarsest_step : std::max(1, raster_.step / 2);
    const auto shade_pixels = [&](const Matrix& pixels, std::uint32_t* colours) {
        shade(places_at(scene(), pixels), colours, control);
    };
    raster_ = sampled_raster(scene(), step, classifier().model().training_set->search->block_size(),
                             shade_pixels, control);
    // Each level takes four times as long as the last, so this one stops sooner than the regions.
    gave_up_ = too_slow(2 * watch.seconds());
}

void ShadeSampler::complete(const Control& control) {
    if (!has_step(2) && !gave_up_) refine(control);
}

}  // namespace plml
