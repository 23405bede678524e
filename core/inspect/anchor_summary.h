#pragma once

#include "core/learn/classifier.h"

namespace plml {

/// What one anchor stands for.
struct AnchorSummary {
    /// Each class's share of the anchor's weight over the training rows.
    Vector class_shares;
    /// The training point nearest to the anchor.
    int typical_point = 0;
};

AnchorSummary summarise_anchor(const Model& model, Index anchor);

}  // namespace plml
