#pragma once

#include "core/data/columns.h"
#include "core/learn/classifier.h"

namespace plml {

/// For each column: how far the mean area under the ROC curve falls when its cells are shuffled among the
/// `unseen` rows. Of a large table, a sample of the rows is used. NaN unless they hold two classes.
Vector permutation_importance(const Classifier& classifier, const Dataset& unseen,
                              const std::vector<Column>& columns, const Control& control = {});

}  // namespace plml
