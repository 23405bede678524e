#pragma once
#include "core/learn/classifier.h"
#include "core/learn/training_result.h"

#include <optional>

// What the model does at one place, as numbers.
namespace plml {

struct VoteResult {
    std::vector<Neighbour> voters;  ///< Training points, nearest first.
    std::vector<ClassVotes> votes;
    int winner = 0;
};

/// `nearest` must hold all voters.
VoteResult vote_among(std::span<const Neighbour> nearest, const Model& model);

/// The anchors that are named at a probe: at most so many, and none that would show as 0%.
inline constexpr std::size_t listed_anchors = 6;
inline constexpr double least_listed_weight = 0.005;

struct Probe {
    Vector position;
    Vector weights;
    Matrix metric;
    VoteResult local;
    VoteResult euclidean;
};

Probe probe_at(const Classifier& classifier, const Vector& position);

/// A training point's triplets, measured as the solver measures them: with its own metric, without the floor.
struct PointTriplets {
    struct Partner {
        int point;
        double squared_distance;
        int violated = 0;  ///< In how many triplets with this partner the margin is not kept.
    };

    int point = 0;
    Matrix metric;
    std::vector<Partner> targets;
    std::vector<Partner> impostors;

    /// Impostors should be 1 farther than this, in squared distance.
    double farthest_target() const;
    static bool violates(const Partner& target, const Partner& impostor);
    int violated_triplets() const;
};

/// Whether the model came from a file, and has triplets that only training again can find.
bool lacks_triplets(const TrainingResult& training);

/// For the training row at `place` with this label. Nothing if the method has no triplets, or lacks them.
std::optional<PointTriplets> triplets_at(const TrainingResult& training, const Vector& place, int label);

std::optional<PointTriplets> triplets_of_point(const TrainingResult& training, int point);

/// Under the metric at `from`, so the way back may be longer or shorter.
double local_distance(const Classifier& classifier, const Vector& from, const Vector& to);

}  // namespace plml
