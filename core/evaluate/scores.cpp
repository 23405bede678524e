#include "core/evaluate/scores.h"

#include <fmt/format.h>

#include <algorithm>

namespace plml {

void Confusion::add(std::span<const int> truth, std::span<const int> predicted) {
    for (std::size_t i = 0; i < truth.size(); ++i) counts_(truth[i], predicted[i]) += 1;
}

double Confusion::balanced_accuracy() const {
    double recalls = 0;
    double present = 0;
    for (Index label = 0; label < counts_.rows(); ++label) {
        const double size = counts_.row(label).sum();
        if (size == 0) continue;
        recalls += counts_(label, label) / size;
        ++present;
    }
    return recalls / present;
}

std::vector<int> predict_dataset(const Classifier& classifier, const Dataset& data, const Control& control) {
    return classifier.predict(classifier.model().training_set->space.to_model(data.values, control), control);
}

double majority_rate(std::span<const int> training, std::span<const int> truth) {
    std::vector<int> sizes(std::ranges::max(training) + 1);
    for (const int label : training) ++sizes[label];
    const auto commonest = std::ranges::max_element(sizes) - sizes.begin();
    return static_cast<double>(std::ranges::count(truth, commonest)) / static_cast<double>(truth.size());
}

Warnings below_majority_warning(double accuracy, double majority) {
    if (accuracy >= majority) return {};
    return {fmt::format(
        "The accuracy, {:.2f}%, is below the {:.2f}% of always answering with the commonest class.",
        100 * accuracy, 100 * majority)};
}

double accuracy_of(std::span<const int> truth, std::span<const int> predicted) {
    double right = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) right += truth[i] == predicted[i] ? 1 : 0;
    return right / static_cast<double>(truth.size());
}

}  // namespace plml
