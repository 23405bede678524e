#include "core/scene/map_geometry.h"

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
