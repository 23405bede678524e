#include "core/scene/projection.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

namespace {

Matrix transformed(const Eigen::Affine2d& map, const Matrix& positions) {
    Matrix result(positions.rows(), 2);
    for (Index i = 0; i < result.rows(); ++i)
        result.row(i) = map * Eigen::Vector2d(positions(i, 0), positions(i, 1));
    return result;
}

Area whole_area(const Projection& projection) {
    const auto padded = [](const Axis& axis) {
        const double margin = 0.05 * axis.extent.length();
        return Interval{axis.value(axis.extent.low - margin), axis.value(axis.extent.high + margin)};
    };
    const Interval x = padded(projection.axes()[0]);
    const Interval y = padded(projection.axes()[1]);
    return {x.low, x.high, y.low, y.high};
}

/// `aspect` is how many y units are as long as one x unit.
Area widened(const Area& area, double aspect, double width, double height) {
    const double per_pixel = std::max(area.width() / width, area.height() / aspect / height);
    const double more_x = (per_pixel * width - area.width()) / 2;
    const double more_y = (per_pixel * aspect * height - area.height()) / 2;
    return {area.left - more_x, area.right + more_x, area.bottom - more_y, area.top + more_y};
}

/// At `amount` 1, turns the metric's ellipses into circles of the same area.
Eigen::Affine2d warp_matrix(const Matrix& metric, double amount) {
    const EigenPairs pairs = symmetric_eigen(metric);
    const double stretch =
        std::pow(pairs.values[0] / std::max(pairs.values[1], 1e-8 * pairs.values[0]), amount / 4);
    const Eigen::Matrix2d directions = pairs.vectors;
    return Eigen::Affine2d(Eigen::Matrix2d(directions.transpose() *
                                           Eigen::Vector2d(stretch, 1 / stretch).asDiagonal() * directions));
}

}  // namespace

Vector Projection::distances(const Matrix& points) const {
    return (points - to_queries(to_places(points))).rowwise().norm();
}

Vector Projection::opacities(const Matrix& points) const {
    return fading_.faintest >= 1 ? Vector::Ones(points.rows()) : opacities_at(distances(points));
}

Vector Projection::opacities_at(const Vector& distances) const {
    const auto [near, far] = fading_.distances;
    const Vector share = ((distances.array() - near) / (far - near)).cwiseMax(0).cwiseMin(1);
    return 1 - (1 - fading_.faintest) * share.array();
}

bool Projection::leaves_out(const Point3& place) const {
    for (std::size_t a = 0; fits_bulk_only_ && a < axes_.size(); ++a) {
        if (axes_[a].measures && !axes_[a].extent.holds(place.at(a))) return true;
    }
    return false;
}

Matrix Projection::restrict(const Matrix& metric) const {
    return product(product(basis_, metric), basis_.transpose());
}

Matrix places_of(const Projection& projection, const PlacedRows& placed) {
    return projection.row_places(placed.points, placed.labels, placed.ids);
}

Matrix places_of(const Projection& projection, const TrainingSet& set) {
    return projection.row_places(set.points(), set.labels(), set.row_numbers);
}

Rows outside_gaps(const Projection& projection, const Matrix& places) {
    const Vector presence = projection.presence(places);
    Rows rows;
    for (int i = 0; i < presence.size(); ++i) {
        if (presence[i] > 0) rows.push_back(i);
    }
    return rows;
}

Matrix queries_at(const Classifier& classifier, const Projection& projection, const Matrix& places) {
    return classifier.model().training_set->space.limited(projection.to_queries(places));
}

std::vector<int> classes_at(const Classifier& classifier, const Projection& projection, const Matrix& places,
                            const Control& control) {
    if (!projection.has_gaps())
        return classifier.predict(queries_at(classifier, projection, places), control);
    const Rows asked = outside_gaps(projection, places);
    const std::vector<int> answers =
        classifier.predict(queries_at(classifier, projection, gather_rows(places, asked)), control);
    std::vector<int> labels(places.rows(), gap_label);
    for (std::size_t i = 0; i < asked.size(); ++i) labels[asked[i]] = answers[i];
    return labels;
}

Matrix weights_at(const Classifier& classifier, const Projection& projection, const Matrix& places,
                  const Control& control) {
    if (!projection.has_gaps())
        return classifier.weights_at(queries_at(classifier, projection, places), control);
    const Rows asked = outside_gaps(projection, places);
    Matrix weights = Matrix::Zero(places.rows(), classifier.model().anchors.rows());
    weights(asked, Eigen::indexing::all) =
        classifier.weights_at(queries_at(classifier, projection, gather_rows(places, asked)), control);
    return weights;
}

std::vector<Interval> view_box(const Projection& projection) {
    double longest = 0;
    for (const Axis& axis : projection.axes()) longest = std::max(longest, axis.extent.length());
    std::vector<Interval> box;
    box.reserve(projection.axes().size());
    for (const Axis& axis : projection.axes())
        box.push_back({axis.extent.low - 0.012 * longest, axis.extent.high + 0.012 * longest});
    return box;
}

Nearness::Nearness(const Projection& projection, const TrainingSet& set) {
    const Matrix places = some_rows(places_of(projection, set), 8000);
    search_ = make_search(
        std::make_shared<LabelledPoints>(LabelledPoints{places, std::vector<int>(places.rows())}));
    // Nearly the largest gap that lies within the data.
    const Matrix some = some_rows(places, 400);
    const NeighbourTable nearest = search_->search({.queries = some, .count = 5}).nearest;
    std::vector<double> gaps(some.rows());
    for (Index i = 0; i < some.rows(); ++i) gaps[i] = std::sqrt(nearest.of(i).back().squared_distance);
    std::ranges::sort(gaps);
    double diagonal = 0;
    for (const Axis& axis : projection.axes()) diagonal = std::hypot(diagonal, axis.extent.length());
    spacing_ = std::clamp(gaps[gaps.size() * 8 / 10], 0.02 * diagonal, 0.09 * diagonal);
}

Vector Nearness::at(const Matrix& places, double reach) const {
    constexpr double full_within = 0.75;
    constexpr double gone_beyond = 1.6;
    const NeighbourTable nearest = search_->search({.queries = places}).nearest;
    Vector nearness(places.rows());
    for (Index i = 0; i < places.rows(); ++i) {
        const double distance = std::sqrt(nearest.of(i).front().squared_distance) / (reach * spacing_);
        nearness[i] = std::clamp((gone_beyond - distance) / (gone_beyond - full_within), 0.0, 1.0);
    }
    return nearness;
}

MapGeometry::MapGeometry(std::shared_ptr<const Projection> projection, const PlacedRows& placed,
                         const ViewState& view, const Classifier* classifier, double width, double height)
    : projection_(std::move(projection)),
      width_(std::max(width, 1.0)),
      height_(std::max(height, 1.0)),
      area_(view.area.value_or(whole_area(*projection_))) {
    const Axis& x = projection_->axes()[0];
    const Axis& y = projection_->axes()[1];
    if (projection_->is_line()) {
        area_.bottom = y.extent.low - 0.4;
        area_.top = y.extent.high + 0.2;
    } else {
        area_ = widened(area_, view.held_aspect > 0 ? view.held_aspect : y.unit / x.unit, width_, height_);
    }
    to_pixels_ = Eigen::Scaling(width_ * x.unit / area_.width(), -height_ * y.unit / area_.height()) *
                 Eigen::Translation2d(-x.coordinate(area_.left), -y.coordinate(area_.top));

    std::optional<Vector> probe = probe_position(placed, view);
    if (!probe) probe = projection_->pivot();
    if (view.warp > 0 && probe && classifier && projection_->is_flat() && !projection_->is_line()) {
        const Eigen::Translation2d centre(Eigen::Vector2d(projection_->to_places(*probe).transpose()));
        to_pixels_ = to_pixels_ * centre *
                     warp_matrix(projection_->restrict(classifier->metric_at(*probe)), view.warp) *
                     centre.inverse();
        warped_ = true;
    }
}

Eigen::Affine2d MapGeometry::values_to_pixels() const {
    const Axis& x = projection_->axes()[0];
    const Axis& y = projection_->axes()[1];
    return to_pixels_ * Eigen::Scaling(1 / x.unit, 1 / y.unit) * Eigen::Translation2d(-x.offset, -y.offset);
}

Matrix MapGeometry::pixels_of_places(const Matrix& places) const {
    return transformed(to_pixels_, places);
}

Matrix MapGeometry::places_at(const Matrix& pixels) const {
    return transformed(to_pixels_.inverse(), pixels);
}

double MapGeometry::zoom() const {
    const Area whole = whole_area(*projection_);
    return std::max(whole.width() / area_.width(), whole.height() / area_.height());
}

std::vector<Interval> MapGeometry::visible() const {
    Eigen::Matrix<double, 2, 4> corners;
    corners << 0, width_, 0, width_, 0, 0, height_, height_;
    corners = to_pixels_.inverse() * corners;
    return {{corners.row(0).minCoeff(), corners.row(0).maxCoeff()},
            {corners.row(1).minCoeff(), corners.row(1).maxCoeff()}};
}

bool MapGeometry::operator==(const MapGeometry& other) const {
    return projection_ == other.projection_ && width_ == other.width_ && height_ == other.height_ &&
           to_pixels_.matrix() == other.to_pixels_.matrix();
}

std::optional<Vector> probe_position(const PlacedRows& placed, const ViewState& view) {
    if (std::ssize(view.probe) != placed.space.fill.size()) return std::nullopt;
    return placed.space.to_model(Vector::Map(view.probe.data(), std::ssize(view.probe)));
}

std::vector<std::pair<double, std::string>> axis_ticks(double low, double high, double wanted) {
    const double rough = (high - low) / std::max(wanted, 1.0);
    const double largest = std::max(std::abs(low), std::abs(high));
    if (!(rough > 1e-15 * largest) || !std::isfinite(rough)) return {};
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    const auto closeness = [&](double multiple) { return std::abs(std::log(multiple * decade / rough)); };
    const double step = decade * std::ranges::min({1.0, 2.0, 5.0, 10.0}, {}, closeness);
    const int digits = std::clamp(static_cast<int>(std::log10(largest / step)) + 2, 6, 17);
    std::vector<std::pair<double, std::string>> ticks;
    for (auto multiple = static_cast<std::int64_t>(std::ceil(low / step));
         static_cast<double>(multiple) * step <= high; ++multiple) {
        const double value = static_cast<double>(multiple) * step;
        ticks.emplace_back(value, fmt::format("{:.{}g}", value, digits));
    }
    return ticks;
}

std::vector<std::pair<double, std::string>> axis_ticks(double low, double high, double wanted,
                                                       const Bend& bend) {
    if (bend.is_straight()) return axis_ticks(low, high, wanted);
    const int count = std::max(2, static_cast<int>(wanted));
    const double step = (high - low) / count;
    std::vector<std::pair<double, std::string>> ticks;
    for (int i = 0; i < count; ++i) {
        // The roundest value in the middle of each stretch, which keeps the texts apart.
        const double from = bend.undo(low + (i + 0.2) * step);
        const double to = bend.undo(low + (i + 0.8) * step);
        if (!(to - from > 1e-12 * std::abs(to)) || !std::isfinite(to - from)) continue;
        double unit = std::pow(10, std::ceil(std::log10(std::max(-from, to))));
        for (int tries = 0; std::ceil(from / unit) * unit > to; ++tries) unit /= tries % 2 == 0 ? 2 : 5;
        const double value = std::ceil(from / unit) * unit + 0.0;
        ticks.emplace_back(bend.apply(value), fmt::format("{:.14g}", value));
    }
    return ticks;
}

}  // namespace plml
