#pragma once

#include "core/learn/training_set.h"

namespace plml {

// A class is the likelier, the nearer its points are. With δ_c the mean distance to the nearest few rows of
// class c,
//
//     p_c ∝ (δ_c + ε)^(−β)
//
// where β gives the least leave-one-out log loss, and the small ε keeps a query on a training point from
// being certain. Shares of the vote would be 0 or 1 for one voter, and rank badly.

/// For each query (row) and class (column).
struct ClassDistances {
    Matrix mean;  ///< Infinite for a class without points.
    /// If the mean is 0: how many of the class's rows lie on the query. Otherwise 1.
    Matrix copies;

    ClassDistances(Index queries, Index classes) : mean(queries, classes), copies(queries, classes) {}
    /// From that class's nearest points, of which the first `rows` rows count.
    void set(Index query, int label, std::span<const Neighbour> nearest, const TrainingSet& training,
             int rows);
};

struct Calibration {
    double beta = 1;
    double epsilon = 0;

    /// Each row adds up to 1.
    Matrix probabilities(const ClassDistances& distances) const;
};

/// Training points that stand for all: every one, or of a large set up to so many of each class.
struct PointSample {
    Rows points;
    std::vector<int> labels;
    Vector weights;  ///< How many points each stands for.
};

PointSample sample_points(const TrainingSet& training, Index about);

/// `left_out` is of the sample's points, each without itself.
Calibration calibrate(const ClassDistances& left_out, const PointSample& sample);

}  // namespace plml
