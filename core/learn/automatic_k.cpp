#include "core/learn/automatic_k.h"

#include "core/base/ranking.h"

#include <algorithm>

namespace plml {

double score_of(Score score, const Answers& answers, std::span<const int> truth, const Vector& weights) {
    if (score == Score::auc) {
        const double area = mean_area_under_roc(answers.probabilities, truth);
        return std::isnan(area) ? 0.5 : area;
    }
    Vector right = Vector::Zero(std::ranges::max(truth) + 1);
    Vector all = right;
    for (Index i = 0; i < std::ssize(truth); ++i) {
        all[truth[i]] += weights[i];
        if (answers.classes[i] == truth[i]) right[truth[i]] += weights[i];
    }
    if (score == Score::accuracy) return right.sum() / all.sum();
    return (right.array() / all.array().max(1e-300)).sum() / static_cast<double>((all.array() > 0).count());
}

int automatic_k(const Classifier& classifier, const Control& control) {
    const Settings& settings = classifier.model().settings;
    const TrainingSet& set = *classifier.model().training_set;
    std::vector<int> candidates{1, 3, 5, 7, 11, 15, 21, 31, 45};
    std::erase_if(candidates, [&](int k) { return k > 1 && 3 * Index{k} > set.size(); });
    // Votes are counted for every k from one search. Probabilities take a search for each.
    const bool by_vote = classifier.decides_by_vote() && settings.score != Score::auc;
    const PointSample sample = sample_points(set, by_vote ? 5000 : 1000);
    const NeighbourTable nearest =
        by_vote ? find_voters(set, candidates.back(),
                              [&](int count) {
                                  return classifier.neighbours_of_points(sample.points, count, control);
                              })
                : NeighbourTable();
    const auto score_with = [&](int k) {
        Answers answers;
        if (!by_vote)
            answers = classifier.with_vote(k, settings.vote).answer_left_out(sample.points, control, true);
        for (Index i = 0; i < nearest.size(); ++i)
            answers.classes.push_back(winning_class(nearest.of(i), set, k, settings.vote));
        return score_of(settings.score, answers, sample.labels, sample.weights);
    };
    std::vector<double> scores(candidates.size());
    std::ranges::transform(candidates, scores.begin(), score_with);
    return candidates[std::ranges::max_element(scores) - scores.begin()];
}

}  // namespace plml
