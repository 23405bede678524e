#pragma once

#include "core/base/ranking.h"
#include "core/evaluate/comparison.h"

namespace plml {

/// How one class's probability separates it from the others, as its threshold falls. A row for each point,
/// with x and y.
struct ClassCurves {
    Matrix roc;               ///< The share of the other classes' rows taken, and the recall.
    Matrix precision_recall;  ///< The recall, and the precision.
    double auc = 0;
    /// The mean precision at the class's own rows.
    double average_precision = 0;
};

/// Empty unless the class and some other occur. A long curve is thinned for drawing.
ClassCurves class_curves(const Matrix& probabilities, std::span<const int> labels, int label);

/// Of those that occur.
int rarest_class(const Confusion& confusion);

}  // namespace plml
