#pragma once

#include "core/base/interval.h"
#include "core/base/matrix.h"
#include "core/learn/method_table.h"

#include <vector>

namespace plml {

/// A metric of the plane, given by its unit ellipse in model space.
struct HandEllipse {
    double angle = 0;  ///< Of the first axis, in degrees anticlockwise from the x axis.
    /// The two semi-axes.
    double length = 0.3;
    double width = 0.3;

    /// The semi-axes, one in each row.
    Matrix axes() const;
    Matrix metric() const;
    /// With the end of one axis moved to `offset` from the centre.
    HandEllipse pulled(Index axis, const Vector& offset) const;

    bool operator==(const HandEllipse&) const = default;
};

inline constexpr Interval hand_axis_lengths{1e-6, 1e6};

/// Metrics that the user shapes, in place of those that `method` would learn.
struct HandMetric {
    Method method = Method::global;
    /// One for each anchor. None if the method learns.
    std::vector<HandEllipse> ellipses;

    bool replaces(Method other) const { return !ellipses.empty() && method == other; }
    /// An anchor beyond the last gets a circle of the first one's area.
    HandEllipse at(Index anchor) const;
    void set(Index anchor, const HandEllipse& ellipse);

    bool operator==(const HandMetric&) const = default;
};

/// The ellipse of this metric's shape and of `like`'s area, turned as little from `like` as can be.
HandEllipse ellipse_of(const Matrix& metric, const HandEllipse& like);

HandEllipse ellipse_between(const HandEllipse& from, const HandEllipse& to, double progress);

}  // namespace plml
