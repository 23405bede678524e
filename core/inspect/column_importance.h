#pragma once

#include "core/data/columns.h"
#include "core/learn/classifier.h"

namespace plml {

/// For each anchor (row) and feature (column): that feature's share of the distance at the anchor, when every
/// feature moves by its own standard deviation. A feature that the model leaves out has share 0.
Matrix feature_shares(const Classifier& classifier, const Dataset& data, const Control& control = {});

/// For each column: how far the mean area under the ROC curve falls when its cells are shuffled among the
/// `unseen` rows. Of a large table, a sample of the rows is used. NaN unless they hold two classes.
Vector permutation_importance(const Classifier& classifier, const Dataset& unseen,
                              const std::vector<Column>& columns, const Control& control = {});

}  // namespace plml
