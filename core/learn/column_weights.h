#pragma once

#include "core/learn/training_set.h"

namespace plml {

/// A factor for each coordinate, by how much its column alone tells of the class. Empty unless plain distance
/// is clearly better for it on inner folds. The set's space must keep its columns.
Vector column_weights(const TrainingSet& set, const Schema& schema, const Control& control = {});

}  // namespace plml
