#pragma once

#include "core/inspect/probe.h"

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

}  // namespace plml
