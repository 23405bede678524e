#include "core/scene/map_samplers.h"

#include "core/base/control.h"
#include "core/base/parallel.h"
#include "core/data/dataset.h"
#include "core/scene/projection.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace plml {

namespace {

class RingTracer {
public:
    RingTracer(const GridValues& values, float level)
        : values_(values), level_(level), crossed_(values.size()) {}

    std::vector<Matrix> rings() {
        std::vector<Matrix> found;
        for (int y = 0; y < values_.rows(); ++y) {
            bool was_inside = false;
            for (int x = 0; x < values_.cols(); ++x) {
                const bool is_inside = values_(y, x) > level_;
                if (is_inside && !was_inside && !crossed_[y * values_.cols() + x])
                    found.push_back(trace({x, y}));
                was_inside = is_inside;
            }
        }
        return found;
    }

private:
    using Sample = Eigen::Array2i;

    bool in_grid(const Sample& at) const {
        return (at >= 0).all() && at.x() < values_.cols() && at.y() < values_.rows();
    }
    bool inside(const Sample& at) const { return in_grid(at) && values_(at.y(), at.x()) > level_; }

    /// Walks from edge to edge, each of which leads `out` from a sample that is inside.
    Matrix trace(const Sample& start) {
        const Sample west(-1, 0);
        std::vector<double> coordinates;
        Sample at = start;
        Sample out = west;
        for (bool closed = false; !closed;) {
            closed = !coordinates.empty() && (at == start).all() && (out == west).all();
            if ((out == west).all()) crossed_[at.y() * values_.cols() + at.x()] = true;
            const float here = values_(at.y(), at.x());
            const Sample beyond = at + out;
            const double share =
                in_grid(beyond) ? (here - level_) / (here - values_(beyond.y(), beyond.x())) : 0.5;
            coordinates.insert(coordinates.end(), {at.x() + share * out.x(), at.y() + share * out.y()});
            const Sample along(-out.y(), out.x());
            if (!inside(at + along)) {
                out = along;
            } else if (!inside(beyond + along)) {
                at += along;
            } else {
                at = beyond + along;
                out = -along;
            }
        }
        return Matrix::Map(coordinates.data(), std::ssize(coordinates) / 2, 2);
    }

    const GridValues& values_;
    float level_;
    /// Whether a ring has passed the edge to the west of each sample.
    std::vector<bool> crossed_;
};

double distance_to_segment(const Eigen::Vector2d& point, const Eigen::Vector2d& from,
                           const Eigen::Vector2d& to) {
    const Eigen::Vector2d along = to - from;
    const double share =
        std::clamp((point - from).dot(along) / std::max(along.squaredNorm(), 1e-300), 0.0, 1.0);
    return (point - from - share * along).norm();
}

constexpr double tolerance_in_samples = 0.2;

Matrix places_of_line(const Scene& scene, const Matrix& line, int step) {
    const MapGeometry& map = *scene.map;
    Matrix pixels = (simplified(line, tolerance_in_samples / step).array() * step + 0.5) / scene.pixel_ratio;
    // An SVG file ignores clipping.
    pixels.col(0) = pixels.col(0).cwiseMax(0).cwiseMin(map.width());
    pixels.col(1) = pixels.col(1).cwiseMax(0).cwiseMin(map.height());
    return map.places_at(pixels);
}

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
bool answers_quickly(const Model& model) {
    return model.dimensions() <= 3 || model.training_set->points().size() + model.basis.size() <= 40'000;
}

/// With more points, so that none is farther than `step` from the next.
Matrix subdivided(const Matrix& line, double step) {
    std::vector<double> coordinates{line(0, 0), line(0, 1)};
    for (Index i = 1; i < line.rows(); ++i) {
        const int parts =
            1 + static_cast<int>(std::min(500.0, (line.row(i) - line.row(i - 1)).norm() / step));
        for (int part = 1; part <= parts; ++part) {
            for (const Index a : {0, 1})
                coordinates.push_back(
                    std::lerp(line(i - 1, a), line(i, a), static_cast<double>(part) / parts));
        }
    }
    return Matrix::Map(coordinates.data(), std::ssize(coordinates) / 2, 2);
}

/// White among the data, and black in the gaps between its islands or far from it. It needs a fit.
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

/// The runs of a line's points for which `keep` holds.
std::vector<Matrix> runs_where(const Matrix& line, const std::function<bool(Index)>& keep) {
    std::vector<Matrix> runs;
    for (Index begin = 0, end = 0; begin < line.rows(); begin = ++end) {
        while (end < line.rows() && keep(end)) ++end;
        if (end - begin > 1) runs.emplace_back(line.middleRows(begin, end - begin));
    }
    return runs;
}

}  // namespace

GridValues blurred(GridValues values) {
    const Index rows = values.rows() - 2;
    const Index columns = values.cols() - 2;
    if (rows < 1 || columns < 1) return values;
    values.middleRows(1, rows) =
        ((values.topRows(rows) + values.middleRows(1, rows) + values.bottomRows(rows)) / 3).eval();
    values.middleCols(1, columns) =
        ((values.leftCols(columns) + values.middleCols(1, columns) + values.rightCols(columns)) / 3).eval();
    return values;
}

std::vector<Matrix> contour_rings(const GridValues& values, float level) {
    return RingTracer(values, level).rings();
}

Matrix simplified(const Matrix& line, double tolerance) {
    const auto point = [&](int i) { return Eigen::Vector2d(line(i, 0), line(i, 1)); };
    Rows kept{0};
    for (Rows ends{static_cast<int>(line.rows()) - 1}; !ends.empty();) {
        int farthest = -1;
        double greatest = tolerance;
        for (int i = kept.back() + 1; i < ends.back(); ++i) {
            const double distance = distance_to_segment(point(i), point(kept.back()), point(ends.back()));
            if (distance <= greatest) continue;
            greatest = distance;
            farthest = i;
        }
        if (farthest >= 0) {
            ends.push_back(farthest);
        } else {
            kept.push_back(ends.back());
            ends.pop_back();
        }
    }
    return gather_rows(line, kept);
}

void draw_contours(const Scene& scene, const GridValues& values, int step, double level, const Stroke& stroke,
                   Drawing& drawing) {
    const double right =
        std::min(static_cast<double>(values.cols() - 1), scene.map->width() * scene.pixel_ratio / step + 1);
    const double bottom =
        std::min(static_cast<double>(values.rows() - 1), scene.map->height() * scene.pixel_ratio / step + 1);
    for (const Matrix& ring : contour_rings(values, static_cast<float>(level))) {
        const auto is_within = [&](Index i) {
            return ring(i, 0) >= 0 && ring(i, 1) >= 0 && ring(i, 0) <= right && ring(i, 1) <= bottom;
        };
        for (const Matrix& run : runs_where(ring, is_within))
            drawing.lines.push_back({places_of_line(scene, run, step), stroke, Level::links});
    }
}

std::vector<Matrix> area_rings(const Scene& scene, const GridValues& inside, int step) {
    std::vector<Matrix> rings = contour_rings(blurred(inside), 0.5F);
    for (Matrix& ring : rings) ring = places_of_line(scene, ring, step);
    return rings;
}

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
            ? answers_quickly(classifier().model())
            : !gave_up_ && !too_slow(seconds_per_sample_ * static_cast<double>(grid_.unasked()));
    if (affordable) grid_.complete(classify(control));
}

void fade_far_from_data(const Scene& scene, Raster& mask, Drawing& drawing) {
    const Projection& projection = *scene.projection;
    const double pixels = projection.has_gaps() ? 2 : 8;
    const int step = std::max(projection.has_gaps() ? drawing.background.step : 0,
                              static_cast<int>(std::ceil(pixels * scene.pixel_ratio)));
    if (mask.step != step) mask = presence_mask(scene, step);
    if (!drawing.background.pixels.empty()) fade_by_mask(mask, scene.input.palette, drawing.background);
    if (!projection.has_gaps()) drawing.legend.push_back(note_entry("Faded far from the data."));
    for (const Lines& lines : std::exchange(drawing.lines, {})) {
        const Matrix places = subdivided(lines.places, scene.visible()[0].length() / 150);
        const Matrix at = scene.map->pixels_of_places(places) * scene.pixel_ratio;
        const auto is_present = [&](Index i) { return mask_at(mask, at(i, 0), at(i, 1)) > 0.4F; };
        for (const Matrix& run : runs_where(places, is_present))
            drawing.lines.push_back({run, lines.stroke, lines.level});
    }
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
