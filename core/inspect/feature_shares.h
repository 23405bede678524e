#pragma once

#include "core/learn/classifier.h"

namespace plml {

/// For each anchor (row) and feature (column): that feature's share of the distance at the anchor, when every
/// feature moves by its own standard deviation. A feature that the model leaves out has share 0.
Matrix feature_shares(const Classifier& classifier, const Dataset& data, const Control& control = {});

}  // namespace plml
