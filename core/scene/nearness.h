#pragma once

#include "core/scene/projection.h"

namespace plml {

/// How near places are to the training points. Far from them a model still has answers, but they tell
/// nothing, and their large shapes would draw the eye.
class Nearness {
public:
    Nearness(const Projection& projection, const TrainingSet& set);

    /// From 1 among the points to 0 beyond them. `reach` scales the distance that this takes.
    Vector at(const Matrix& places, double reach = 1) const;

private:
    std::unique_ptr<NeighbourSearch> search_;
    double spacing_ = 0;
};

}  // namespace plml
