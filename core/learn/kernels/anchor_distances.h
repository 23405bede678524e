#pragma once

#include "core/base/matrix.h"

#include <vector>

namespace plml {

/// Squared distances from any point to all anchors at once.
class AnchorDistances {
public:
    explicit AnchorDistances(const Matrix& anchors);

    /// The number of anchors, rounded up to whole vectors.
    Index width() const { return columns_.cols(); }
    /// Returns the nearest anchor, the earlier one of equals, and writes `width()` distances. Those past the
    /// last anchor are enormous, so that nothing chooses them.
    Index measure(const double* point, double* distances) const;

private:
    Matrix columns_;
};

/// For each point, all weight on its nearest anchor.
Matrix nearest_anchor_weights(const Matrix& points, const Matrix& anchors);

}  // namespace plml
