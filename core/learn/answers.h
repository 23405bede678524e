#pragma once

#include "core/learn/model.h"
#include "core/learn/vote.h"

namespace plml {

struct Answers {
    std::vector<int> classes;
    /// A column for each class: the shares of a soft vote.
    Matrix probabilities;
};

/// False if class weights or a threshold let the probabilities decide.
bool decides_by_vote(const Settings& settings, const TrainingSet& set);

/// From each query's neighbours, which hold the voters of both the settings' vote and the soft one.
/// `class_distances` may give each query's squared distance to each class. One without voters then gets a
/// trace of a vote, so that the probabilities still rank the rows that are far from it.
Answers answers_from(const NeighbourTable& nearest, const TrainingSet& set, const Settings& settings,
                     SoftVote soft, const Matrix& class_distances = {});

/// What `score` names, for these answers. `weights` says how many cases each stands for. Only the area under
/// the ROC curve needs the probabilities.
double score_of(Score score, const Answers& answers, std::span<const int> truth, const Vector& weights);

/// For each case, the squared distance from its probabilities to the truth: its part of the Brier score.
Vector squared_errors(const Matrix& probabilities, std::span<const int> truth);

}  // namespace plml
