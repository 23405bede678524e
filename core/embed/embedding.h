#pragma once

#include "core/learn/training_set.h"

namespace plml {

/// How many training points a query is placed among, and a place is blended from.
inline constexpr int placing_neighbours = 7;

/// The way forward: each query goes to the weighted geometric median of its nearest training points' places.
/// A mean would land in the gap between two islands.
Matrix place_among(const NeighbourTable& nearest, const Matrix& places);

/// Places for the training points, in two or three dimensions, and the way back from there.
class Embedding {
public:
    Embedding(std::shared_ptr<const TrainingSet> set, Matrix places, const Control& control = {});

    const Matrix& places() const { return places_->points; }

    /// Each place stands for a blend of the training points nearest to it, and so at a training point's
    /// place, for that point.
    Matrix to_queries(const Matrix& places) const;
    /// From 1 among the points, to 0 in the gaps, where the way back means nothing.
    Vector presence(const Matrix& places) const;
    /// The distance from the nearest point at which presence begins to fall. It is 0 at twice that.
    double reach() const { return reach_; }

private:
    std::shared_ptr<const TrainingSet> set_;
    std::shared_ptr<const LabelledPoints> places_;
    std::unique_ptr<NeighbourSearch> search_;

    double reach_;
};

/// The turn or mirroring about the origin that brings `places` closest to `wanted`, to multiply them by.
Matrix best_turn(const Matrix& places, const Matrix& wanted);

}  // namespace plml
