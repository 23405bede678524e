#pragma once

#include "core/learn/training_set.h"

// The choices of the automatic scaling that go by the classes.
namespace plml {

/// A factor for each coordinate, by how much its column alone tells of the class. Empty unless plain distance
/// is clearly better for it on inner folds. The set's space must keep its columns.
Vector column_weights(const TrainingSet& set, const Schema& schema, const Control& control = {});

/// Whether the rows may be embeddings, and their nearest others are clearly more often of their class by
/// cosine than by standard scaling.
bool cosine_is_better(const Dataset& data, const Rows& rows, const Control& control);

}  // namespace plml
