#pragma once

#include "core/scene/projection.h"

namespace plml {

/// An ellipse or ellipsoid in a projection's places.
struct Ellipsoid {
    Vector centre;
    Matrix axes;  ///< A semi-axis in each row.
    /// Whether it is drawn shorter than it really is.
    bool capped = false;
    double opacity = 1;

    double axis_ratio() const;

    /// `count` points around the section through two of the semi-axes. The last repeats the first.
    Matrix ring(Index count, Index first = 0, Index second = 1) const;
};

inline constexpr double longest_axis_ratio = 16;

/// {z : (z − centre)ᵀ metric (z − centre) = squared_radius}, for a metric within the projection.
Ellipsoid level_set(const Vector& centre, const Matrix& metric, double squared_radius);

struct EllipsoidStyle {
    /// The geometric mean of the semi-axes: of each ellipsoid, or for relative sizes, of the median one.
    double radius = 1;
    EllipseSize size = EllipseSize::equal;
    /// A unit ellipsoid is cut off at this length.
    double longest = HUGE_VAL;
};

std::vector<Ellipsoid> metric_ellipsoids(const Matrix& centres, const std::vector<Matrix>& metrics,
                                         EllipsoidStyle style);

/// The metric at each place, as it measures within the projection: a square matrix in each row.
Matrix metrics_in_view(const Classifier& classifier, const Projection& projection, const Matrix& places,
                       const Control& control = {});

/// More would bury the data.
inline constexpr Index most_ellipsoids_in_3d = 24;

/// The ellipsoids that `view` asks for. Each shows the model's metric at the very place in the projection
/// where it is drawn, except for those of the basis. `visible` is the box in view, in the projection's
/// places.
std::vector<Ellipsoid> view_ellipsoids(const Classifier& classifier, const Projection& projection,
                                       const std::vector<Interval>& visible, const ViewState& view,
                                       const Control& control = {});

}  // namespace plml
