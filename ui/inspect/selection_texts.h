#pragma once

#include "core/scene/scene.h"

#include <QString>

// What the inspector says of a selection, as rich text. The input must have a fit.

namespace plml {

struct RowAccount {
    QString verdict;  ///< With the nearest rows.
    QString contributions;
};

/// Why one row gets its class.
RowAccount row_account(const SceneInput& input, Index row, const Explanation& explanation);

/// A training row's triplets, with the margin of each. Empty if it has none.
QString triplets_html(const SceneInput& input, Index row);

/// The distance between two rows, measured from each.
QString pair_html(const SceneInput& input, Index first, Index second);

/// An anchor's classes, its typical row and the columns that count there. `shares` is the anchor's row of
/// `feature_shares`.
QString anchor_html(const SceneInput& input, Index anchor, const Vector& shares);

}  // namespace plml
