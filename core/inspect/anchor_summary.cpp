#include "core/inspect/anchor_summary.h"

namespace plml {

AnchorSummary summarise_anchor(const Model& model, Index anchor) {
    const TrainingSet& set = *model.training_set;
    Vector shares = Vector::Zero(set.classes);
    for (Index i = 0; i < set.size(); ++i)
        shares[set.labels()[i]] += set.counts[i] * (*model.weights)(i, anchor);
    const Matrix place = model.anchors.row(anchor);
    return {shares / std::max(shares.sum(), 1e-300),
            set.search->search({.queries = place}).nearest.of(0).front().point};
}

}  // namespace plml
