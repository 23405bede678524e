#include "core/evaluate/scores.h"

#include "core/base/ranking.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace plml {

void Confusion::add(std::span<const int> truth, std::span<const int> predicted) {
    for (std::size_t i = 0; i < truth.size(); ++i) counts_(truth[i], predicted[i]) += 1;
}

double Confusion::balanced_accuracy() const {
    const Eigen::ArrayXd sizes = counts_.rowwise().sum();
    return (sizes > 0).select(counts_.diagonal().array() / sizes, 0).sum() /
           static_cast<double>((sizes > 0).count());
}

std::vector<int> predict_dataset(const Classifier& classifier, const Dataset& data, const Control& control) {
    return classifier.predict(classifier.model().training_set->space.to_model(data.values, control), control);
}

int majority_class(std::span<const int> labels) {
    std::vector<int> sizes(std::ranges::max(labels) + 1);
    for (const int label : labels) ++sizes[label];
    return static_cast<int>(std::ranges::max_element(sizes) - sizes.begin());
}

double majority_rate(std::span<const int> training, std::span<const int> truth) {
    return static_cast<double>(std::ranges::count(truth, majority_class(training))) /
           static_cast<double>(truth.size());
}

Warnings below_majority_warning(double accuracy, double majority) {
    if (accuracy >= majority) return {};
    return {fmt::format(
        "The accuracy, {:.2f}%, is below the {:.2f}% of always answering with the commonest class.",
        100 * accuracy, 100 * majority)};
}

Vector score_by_row(Score score, const Answers& answers, std::span<const int> truth) {
    if (score == Score::auc) return area_by_case(answers.probabilities, truth);
    std::map<int, double> sizes;
    for (const int label : truth) ++sizes[score == Score::balanced ? label : 0];
    Vector merits(std::ssize(truth));
    const double rows_per_class = static_cast<double>(truth.size()) / static_cast<double>(sizes.size());
    for (Index i = 0; i < merits.size(); ++i)
        merits[i] = answers.classes[i] == truth[i]
                        ? rows_per_class / sizes[score == Score::balanced ? truth[i] : 0]
                        : 0;
    return merits;
}

std::string_view score_title(Score score) {
    constexpr std::array titles{"accuracy", "balanced accuracy", "the area under the ROC curve"};
    return titles.at(static_cast<std::size_t>(score));
}

double accuracy_of(std::span<const int> truth, std::span<const int> predicted) {
    double right = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) right += truth[i] == predicted[i] ? 1 : 0;
    return right / static_cast<double>(truth.size());
}

}  // namespace plml
