#include "core/learn/hand_metric.h"

#include "core/base/linear_algebra.h"

#include <algorithm>
#include <numbers>

namespace plml {
namespace {

constexpr double radians_in_a_degree = std::numbers::pi / 180;

double direction_of(const Vector& offset) {
    return std::atan2(offset[1], offset[0]) / radians_in_a_degree;
}

double allowed_length(double length) {
    return std::clamp(length, hand_axis_lengths.low, hand_axis_lengths.high);
}

}  // namespace

Matrix HandEllipse::axes() const {
    const double cosine = std::cos(angle * radians_in_a_degree);
    const double sine = std::sin(angle * radians_in_a_degree);
    return Matrix{{length * cosine, length * sine}, {-width * sine, width * cosine}};
}

Matrix HandEllipse::metric() const {
    Matrix scaled = axes();
    scaled.row(0) /= length * length;
    scaled.row(1) /= width * width;
    return scaled.transpose().lazyProduct(scaled);
}

HandEllipse HandEllipse::pulled(Index axis, const Vector& offset) const {
    HandEllipse ellipse = *this;
    ellipse.angle = std::remainder(direction_of(offset) - (axis == 0 ? 0 : 90), 180);
    (axis == 0 ? ellipse.length : ellipse.width) = allowed_length(offset.norm());
    return ellipse;
}

HandEllipse HandMetric::at(Index anchor) const {
    if (anchor < std::ssize(ellipses)) return ellipses[anchor];
    const double radius = std::sqrt(ellipses.front().length * ellipses.front().width);
    return {0, radius, radius};
}

void HandMetric::set(Index anchor, const HandEllipse& ellipse) {
    if (anchor >= std::ssize(ellipses)) ellipses.resize(anchor + 1, at(anchor));
    ellipses[anchor] = ellipse;
}

HandEllipse ellipse_of(const Matrix& metric, const HandEllipse& like) {
    const EigenPairs strictness = symmetric_eigen(metric);
    const double radius = std::sqrt(like.length * like.width);
    const double stretch = std::pow(strictness.values[0] / strictness.values[1], 0.25);
    const double turn = std::remainder(direction_of(strictness.vectors.row(1)) - like.angle, 180);
    return {like.angle + turn, allowed_length(radius * stretch), allowed_length(radius / stretch)};
}

HandEllipse ellipse_between(const HandEllipse& from, const HandEllipse& to, double progress) {
    return {std::lerp(from.angle, to.angle, progress),
            from.length * std::pow(to.length / from.length, progress),
            from.width * std::pow(to.width / from.width, progress)};
}

}  // namespace plml
