#pragma once

#include "core/inspect/probe.h"
#include "core/learn/classifier.h"

namespace plml {

/// At least so many neighbours are listed, though fewer may vote.
inline constexpr int listed_neighbours = 5;

/// Why a query gets its class.
struct Explanation {
    struct Ranking {
        std::vector<Neighbour> nearest;
        VoteResult vote;
    };

    Vector position;
    Matrix metric;
    Ranking learned;
    Ranking euclidean;
    /// The class given, which class weights or a threshold can make another than the vote's.
    int answer = 0;
    Vector probabilities;
    /// Under the learned metric: the nearest point of the class given, and the nearest of any other.
    Neighbour winner;
    std::optional<Neighbour> rival;
};

/// `own_point` is left out, since a training row would only find itself.
Explanation explain(const Classifier& classifier, const Vector& position, std::optional<int> own_point = {});

/// Each feature's part of the squared distance between two rows in the data's units. With their difference δ
/// and the metric M both in the data's columns, it is δ_a (Mδ)_a. The parts add up exactly, and one can be
/// negative.
Vector contributions(const ModelSpace& space, const Matrix& metric, const Vector& from, const Vector& to);

/// The plane through a query and two training points, in which all their distances are true.
struct CloseUp {
    /// The nearest under the learned metric.
    int learned = 0;
    /// The nearest by Euclid or, if that is the same point, the nearest of another class.
    int other = 0;
    /// Two orthonormal directions, one in each row.
    Matrix basis;
};

/// The model needs two dimensions or more.
CloseUp close_up_of(const Explanation& explanation, const TrainingSet& set);

/// What one anchor stands for.
struct AnchorSummary {
    /// Each class's share of the anchor's weight over the training rows.
    Vector class_shares;
    /// The training point nearest to the anchor.
    int typical_point = 0;
};

AnchorSummary summarise_anchor(const Model& model, Index anchor);

}  // namespace plml
