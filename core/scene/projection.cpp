#include "core/scene/projection.h"

#include <algorithm>

namespace plml {

Vector Projection::distances(const Matrix& points) const {
    return (points - to_queries(to_places(points))).rowwise().norm();
}

Vector Projection::opacities(const Matrix& points) const {
    if (fading_.faintest >= 1) return Vector::Ones(points.rows());
    const auto [near, far] = fading_.distances;
    const Vector share = ((distances(points).array() - near) / (far - near)).cwiseMax(0).cwiseMin(1);
    return 1 - (1 - fading_.faintest) * share.array();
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

std::vector<Interval> view_box(const Projection& projection) {
    double longest = 0;
    for (const Axis& axis : projection.axes())
        longest = std::max(longest, axis.extent.high - axis.extent.low);
    std::vector<Interval> box;
    box.reserve(projection.axes().size());
    for (const Axis& axis : projection.axes())
        box.push_back({axis.extent.low - 0.012 * longest, axis.extent.high + 0.012 * longest});
    return box;
}

}  // namespace plml
