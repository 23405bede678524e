#pragma once

#include "core/learn/classifier.h"

namespace plml {

/// The number of voters with the best leave-one-out score, and the smallest on a tie. The classifier's own k
/// plays no part.
int automatic_k(const Classifier& classifier, const Control& control = {});

/// What `score` names, for these answers. `weights` says how many cases each stands for. Only the area under
/// the ROC curve needs the probabilities.
double score_of(Score score, const Answers& answers, std::span<const int> truth, const Vector& weights);

}  // namespace plml
