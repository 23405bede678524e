#include "core/scene/map_samplers.h"

#include "core/base/control.h"
#include "core/base/parallel.h"
#include "core/scene/projection.h"

#include <fmt/format.h>

namespace plml {

namespace {

int device_pixels(const Scene& scene, double logical) {
    return static_cast<int>(std::ceil(logical * scene.pixel_ratio));
}

Matrix places_at(const Scene& scene, const Matrix& device_pixels) {
    return scene.map->places_at(device_pixels / scene.pixel_ratio);
}

/// The size of a raster with a sample every `step` device pixels.
Raster frame_for(const Scene& scene, int step) {
    const auto samples = [&](double logical) {
        return (device_pixels(scene, logical) + step - 2) / step + 1;
    };
    return {samples(scene.map->width()), samples(scene.map->height()), step};
}

/// The places of a frame's samples from `begin` to `end`, counted row by row.
Matrix sample_places(const Scene& scene, const Raster& frame, Index begin, Index end) {
    Matrix pixels(end - begin, 2);
    for (Index i = begin; i < end; ++i) {
        const Index row = i / frame.width;
        pixels.row(i - begin) << static_cast<double>(i % frame.width * frame.step) + 0.5,
            static_cast<double>(row * frame.step) + 0.5;
    }
    return places_at(scene, pixels);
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

RegionSampler::RegionSampler(const Scene& scene, const std::shared_ptr<const Fit>& fit, int anchor)
    : Sampler(scene, fit, anchor),
      grid_(device_pixels(scene, scene.map->width()), device_pixels(scene, scene.map->height()),
            seeds_of(scene, *fit->model().training_set)) {}

RegionGrid::Classify RegionSampler::classify(const Control& control) const {
    return [this, &control](const Matrix& pixels) {
        return classes_at(classifier(), projection(), places_at(scene(), pixels), control);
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

Raster presence_mask(const Scene& scene, int step) {
    const Projection& projection = *scene.projection;
    std::optional<Nearness> nearness;
    if (!projection.has_gaps()) nearness.emplace(projection, *scene.input.fit->model().training_set);
    Raster mask = frame_for(scene, step);
    mask.pixels.resize(Index{mask.width} * mask.height);
    parallel_blocks(std::ssize(mask.pixels), 1024, {}, "", [&](Index begin, Index end) {
        const Matrix places = sample_places(scene, mask, begin, end);
        for (const double share : nearness ? nearness->at(places) : projection.presence(places)) {
            const auto eased = static_cast<float>(share * share * (3 - 2 * share));
            mask.pixels[begin++] = Rgb{eased, eased, eased}.packed();
        }
    });
    return mask;
}

void FieldSampler::refine(const Control& control) {
    constexpr int coarsest_step = 16;
    const Stopwatch watch;
    const Raster frame = frame_for(scene(), frame_.width == 0 ? coarsest_step : std::max(1, frame_.step / 2));
    Samples samples(Index{frame.width} * frame.height, channels);
    const Index block = classifier().model().training_set->search->block_size();
    parallel_blocks(samples.rows(), block, control, "", [&](Index begin, Index end) {
        samples.middleRows(begin, end - begin) = sample(sample_places(scene(), frame, begin, end), control);
    });
    frame_ = frame;
    samples_ = std::move(samples);
    // Each level takes four times as long as the last, so this one stops sooner than the regions.
    gave_up_ = too_slow(2 * watch.seconds());
}

GridValues FieldSampler::channel(int which) const {
    GridValues values(frame_.height, frame_.width);
    std::ranges::copy(samples_.col(which), values.data());
    return values;
}

Raster FieldSampler::shaded(const std::function<Rgb(const Sample&)>& colour) const {
    Raster raster = frame_;
    raster.pixels.reserve(samples_.rows());
    for (const auto& each : samples_.rowwise()) raster.pixels.push_back(colour(each).packed());
    return raster;
}

void FieldSampler::complete(const Control& control) {
    if (!has_step(2) && !gave_up_) refine(control);
}

AnchorSheet anchor_sheet(const Scene& scene, const Control& control) {
    constexpr int step = 2;
    const Palette& palette = scene.input.palette;
    const Projection& projection = *scene.projection;
    const Model& model = scene.input.fit->model();
    const auto samples = [&](double logical) {
        return static_cast<int>(logical * scene.pixel_ratio) / step + 2;
    };
    const Raster frame{samples(scene.map->width()), samples(scene.map->height()), step};
    const Matrix places = sample_places(scene, frame, 0, Index{frame.width} * frame.height);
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
