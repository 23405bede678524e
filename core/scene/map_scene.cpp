#include "core/scene/map_scene.h"

#include "core/base/stopwatch.h"
#include "core/scene/ellipsoids.h"

#include <algorithm>
#include <utility>

namespace plml {
namespace {

/// A large model in many dimensions stops refining once a level has taken this long.
constexpr double seconds_for_a_level = 2.5;

Point2 point_of(const Matrix& pixels, Index row) {
    return {pixels(row, 0), pixels(row, 1)};
}

void add_points(const MapRequest& request, MapMarks& marks) {
    const PlacedRows& placed = *request.input.placed;
    const MapGeometry& geometry = request.geometry;
    const Matrix pixels = geometry.pixels_of_places(places_of(geometry.projection(), placed));
    const Vector opacities = geometry.projection().opacities(placed.points);
    // Where points crowd, only one of each kind is kept in a cell of 2 × 2 pixels: the rest would be hidden
    // anyway.
    const auto cells_across = static_cast<Index>(geometry.width() / 2) + 1;
    std::vector<std::uint8_t> kinds_in_cell(
        placed.size() > 20'000 ? cells_across * static_cast<Index>(geometry.height() / 2 + 1) : 0);
    for (const PointMark& mark : point_marks(request.input)) {
        const Point2 at = point_of(pixels, mark.row);
        const bool inside =
            at[0] >= 0 && at[0] <= geometry.width() && at[1] >= 0 && at[1] <= geometry.height();
        if (!inside) continue;
        if (!kinds_in_cell.empty()) {
            std::uint8_t& kinds =
                kinds_in_cell[static_cast<Index>(at[1] / 2) * cells_across + static_cast<Index>(at[0] / 2)];
            const int bit = 1 << static_cast<int>(mark.kind);
            if (std::exchange(kinds, kinds | bit) & bit) continue;
        }
        marks.points.push_back(
            {at, placed.labels[mark.row], mark.kind, static_cast<float>(opacities[mark.row])});
    }
    std::ranges::stable_sort(marks.points, {}, [](const MapMarks::Point& point) {
        return std::pair(point.kind, point.opacity > 0.6F);
    });
    const double room = std::sqrt(geometry.width() * geometry.height() /
                                  std::max<double>(1, static_cast<double>(marks.points.size())));
    marks.point_radius = std::clamp(0.62 * std::sqrt(room), 1.5, 4.2);
}

void add_anchors(const MapRequest& request, MapMarks& marks) {
    const Projection& projection = request.geometry.projection();
    const TrainingResult& training = *request.input.fit->training;
    const Matrix pixels = request.geometry.pixels_of_places(projection.anchor_places(training.model.anchors));
    const Vector opacities = projection.opacities(training.model.anchors);
    for (Index l = 0; l < pixels.rows(); ++l) {
        marks.anchors.push_back({point_of(pixels, l), std::ranges::count(training.pinned_at, l) > 0,
                                 static_cast<float>(std::max(opacities[l], 0.3))});
    }
}

void add_ellipses(const MapRequest& request, const Control& control, MapMarks& marks) {
    const MapGeometry& geometry = request.geometry;
    const Projection& projection = geometry.projection();
    std::vector<Interval> visible = geometry.visible();
    if (projection.is_line()) visible[1] = {0, 1e-9};
    for (Ellipsoid ellipse :
         view_ellipsoids(request.input.fit->classifier, projection, visible, request.input.view, control)) {
        if (projection.is_line()) {
            ellipse.centre[1] = projection.anchor_places(Matrix::Zero(1, 1))(0, 1);
            const double reach = ellipse.axes.col(0).norm();
            ellipse.axes << 2 * reach, 0, 0, 9 / geometry.to_pixels()(1, 1);
        }
        marks.ellipses.push_back({geometry.pixels_of_places(ellipse.ring(49)), ellipse.capped,
                                  static_cast<float>(ellipse.opacity)});
    }
}

}  // namespace

MapMarks map_marks(const MapRequest& request, const Control& control) {
    const SceneInput& input = request.input;
    MapMarks marks;
    add_points(request, marks);
    if (!input.fit) return marks;
    if (shows_anchors(input)) add_anchors(request, marks);
    if (input.view.layers.has(Layer::ellipses) && request.geometry.projection().is_flat())
        add_ellipses(request, control, marks);
    if (const auto edges = graph_edges(input); !edges.empty()) {
        const Matrix pixels = request.geometry.pixels_of(input.fit->model().training_set->points());
        for (const auto& [from, to] : edges)
            marks.edges.push_back({point_of(pixels, from), point_of(pixels, to)});
    }
    return marks;
}

MapBackground::MapBackground(const MapRequest& request)
    : request_(request),
      width_(static_cast<int>(std::ceil(request.geometry.width() * request.pixel_ratio))),
      height_(static_cast<int>(std::ceil(request.geometry.height() * request.pixel_ratio))) {
    const SceneInput& input = request.input;
    const bool compares = input.baseline && input.view.layers.has(Layer::disagreement);
    if (!input.fit || (!input.view.layers.has(Layer::regions) && !compares)) return;
    // A training point has its own class, so it is sure to find a small region. Off the projection it finds
    // nothing.
    const TrainingSet& training = *input.fit->model().training_set;
    RegionGrid::Seeds seeds;
    if (request.geometry.projection().loses_nothing() && training.size() <= 20'000)
        seeds = {request.geometry.pixels_of(training.points()) * request.pixel_ratio, training.labels()};
    regions_.emplace(width_, height_, std::move(seeds));
    if (compares) baseline_regions_ = regions_;
}

void MapBackground::reuse(const MapBackground& earlier) {
    const MapRequest& old = earlier.request_;
    const bool same_places = old.geometry == request_.geometry && old.pixel_ratio == request_.pixel_ratio;
    if (!same_places || old.input.fit != request_.input.fit || !regions_ || !earlier.regions_ ||
        baseline_regions_)
        return;
    regions_ = earlier.regions_;
    seconds_per_sample_ = earlier.seconds_per_sample_;
    regions_too_slow_ = earlier.regions_too_slow_;
}

Matrix MapBackground::points_at(const Matrix& device_pixels) const {
    return request_.geometry.points_at(device_pixels / request_.pixel_ratio);
}

RegionGrid::Classify MapBackground::classify(const Fit& fit, const Control& control) const {
    return [this, &fit, &control](const Matrix& pixels) {
        return fit.classifier.predict(points_at(pixels), control);
    };
}

void MapBackground::refine_regions(const Control& control) {
    if (!regions_) return;
    const Stopwatch watch;
    const Index asked_before = regions_->asked();

    if (baseline_regions_) baseline_regions_->refine(classify(*request_.input.baseline, control));
    regions_->refine(classify(*request_.input.fit, control));
    if (regions_->asked() > asked_before + 500)
        seconds_per_sample_ = watch.seconds() / static_cast<double>(regions_->asked() - asked_before);
    regions_too_slow_ = watch.seconds() > seconds_for_a_level;
}

bool MapBackground::is_sharp() const {
    return !regions_pending() &&
           (!shows_weights() ||
            (weights_.width > 0 && (weights_.step <= 4 * request_.pixel_ratio || weights_too_slow_)));
}

void MapBackground::improve(const Control& control) {
    const SceneInput& input = request_.input;
    const bool was_sharp = is_sharp();
    const auto affordable = [&](double samples) {
        return !regions_too_slow_ && seconds_per_sample_ * samples < seconds_for_a_level;
    };
    if (regions_pending()) {
        refine_regions(control);
    } else if (was_sharp && regions_ && affordable(static_cast<double>(regions_->unasked()))) {
        if (baseline_regions_) baseline_regions_->complete(classify(*input.baseline, control));
        regions_->complete(classify(*input.fit, control));
    }
    if (shows_weights() && !weights_too_slow_ &&
        (was_sharp || weights_.width == 0 || weights_.step > 4 * request_.pixel_ratio)) {
        const Stopwatch watch;
        const WeightColours colours(input.palette, input.fit->model().anchors.rows(), input.view.anchor);
        const int step = weights_.width == 0 ? 16 : std::max(1, weights_.step / 2);
        weights_ = shade_weights(
            input.fit->classifier, [this](const Matrix& pixels) { return points_at(pixels); }, width_,
            height_, step, colours, control);
        weights_too_slow_ = watch.seconds() > seconds_for_a_level / 2;
    }
}

Raster MapBackground::raster() const {
    const SceneInput& input = request_.input;
    if (!regions_) return weights_;
    const Raster blank{1, 1, 1, {input.palette.paper().packed()}};
    const bool filled = input.view.layers.has(Layer::regions) && !shows_weights();
    Raster raster = filled ? shade_regions(*regions_, input.palette)
                           : outline_regions(*regions_, shows_weights() ? weights_ : blank, input.palette);
    if (baseline_regions_)
        hatch_differences(*regions_, *baseline_regions_, input.palette, request_.pixel_ratio, raster);
    return raster;
}

}  // namespace plml
